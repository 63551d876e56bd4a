"""The colours and small conventions that all renderers share."""

from gridcoach.core.i18n import _
from gridcoach.core.scene import Piece, Story, Table

# Light enough to carry a dark label, on a light page or a dark one. The label is always there too.
HUES = (
    "#f4978e",
    "#8ab4f8",
    "#86d19c",
    "#fdd663",
    "#c9a0f5",
    "#78d9ec",
    "#fcb274",
    "#f9a8d4",
    "#c6e377",
    "#d7bfa6",
)
INK, PAPER, DARK, WHITE, ALARM = "#1b1f27", "#eef1f5", "#2b303b", "#ffffff", "#e5252a"
# It runs over light pieces and over the ground, which may be dark.
TRACK = "#8791a5"
ROWS_IN_BRIEF = 6


def fill(piece: Piece) -> str:
    if not isinstance(piece.paint, int):
        return DARK if piece.paint == "dark" else WHITE
    hue, white = bytes.fromhex(HUES[piece.paint % len(HUES)][1:]), 255
    return "#" + bytes(round(white + (part - white) * piece.strength) for part in hue).hex()


def ink(piece: Piece) -> str:
    return "#aab2c0" if piece.paint == "dark" else INK


def brief(table: Table, story: Story, most_rows: int) -> tuple[Table, str]:
    """The first rows of a table, and a line about the rest. A story of many rounds shows fewer."""
    if sum(chapter.round is not None for chapter in story.chapters) > 1:
        most_rows = ROWS_IN_BRIEF
    extra = len(table.rows) - most_rows
    if extra <= 1:
        return table, ""
    return Table(table.header, table.rows[:most_rows], table.ranked), _("and {count} more").format(
        count=extra
    )
