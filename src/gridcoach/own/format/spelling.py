"""Values that were seen, as a format writes them."""

from collections.abc import Collection


def range_of(values: Collection[int]) -> str:
    return str(min(values)) if min(values) == max(values) else f"{min(values)}..{max(values)}"


def quoted_letters(letters: str) -> str:
    others = letters.replace('"', "")
    return " or ".join(filter(None, [others and f'"{others}"', "'\"'" if others != letters else ""]))
