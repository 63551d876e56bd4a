"""Tell by trying whether a reference is in the exam's form, or reads one case with no count."""

from collections.abc import Callable
from contextlib import ExitStack

from gridcoach.core.cases import ONE_CASE, answers_in, has_label
from gridcoach.core.errors import InputError
from gridcoach.core.files import shown_name
from gridcoach.core.i18n import _
from gridcoach.core.seeded import SeededRandom
from gridcoach.own.format import Format
from gridcoach.own.format.cases import count_in
from gridcoach.own.generator import built_generator
from gridcoach.own.materials import Materials
from gridcoach.own.reference import Reference
from gridcoach.own.saved import read_tests, read_text
from gridcoach.own.supply import GeneratorSupply
from gridcoach.run.program import built

_TRIES = 3


def takes_cases(materials: Materials, on_wait: Callable[[], object]) -> bool:
    """Whether it prints a label. One that does not build is left for the problem to complain of."""
    assert materials.reference
    language, random = materials.reference.language, SeededRandom("form")
    limits = language.limits(materials.limits, True) if language else materials.limits
    with ExitStack() as cleanup:
        program = cleanup.enter_context(built(materials.reference, limits.megabytes, on_wait=on_wait))
        if program.build_errors is not None:
            return False
        reference = Reference(program, limits)
        if path := materials.generator:
            supply = GeneratorSupply(cleanup.enter_context(built_generator(path, on_wait)))
            texts = [str(supply.small(random)) for _try in range(_TRIES)]
            if all(_holds_cases(reference, text) for text in texts):
                message = _("The cases are joined for you, so the generator must print one, with no count.")
                raise InputError(message, source=shown_name(path))
        elif materials.format:
            written = Format.from_file(materials.format)
            texts = [written.small(random) for _try in range(_TRIES)]
        elif path := materials.sample or next(iter(materials.inputs), None):
            texts = [read_text(path)]
        else:
            texts = [min((test.input for test in read_tests(materials.tests or "")), key=len)]
        tries = (start + text for text in texts for start in (ONE_CASE, ""))
        return any(has_label(reference.reply(text).answer or "") for text in tries)


def _holds_cases(reference: Reference, text: str) -> bool:
    """Whether the reference answers its cases twice over when it is given them twice over."""

    def answers(count: int, cases: str) -> list[list[str]]:
        found = answers_in(reference.reply(f"{count}\n{cases}", reference.search_seconds).answer or "", count)
        return [answer.split() for _line, answer in found] if isinstance(found, list) else []

    count, cases = count_in(text), text.partition("\n")[2]
    once = answers(count, cases) if count else []
    return bool(once) and answers(2 * count, 2 * cases) == 2 * once
