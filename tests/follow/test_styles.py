"""Ways of writing that learners use and the editorial does not. Each is made by editing a right program."""

import pytest

from gridcoach import catalog
from gridcoach.core.deadline import Deadline
from gridcoach.follow import Failure, follow
from gridcoach.run.submission import Submission
from tests.follow.programs import CPP, LIMITS, PUZZLES, PYTHON, C, followed, planted, results

pytestmark = pytest.mark.thorough

BABY_SHARK, BLIZZARD = (PUZZLES / name / "programs" / "solution.py" for name in ("baby_shark", "blizzard"))

SECOND_FLOOD = (
    "void gravity(void) {",
    """void erase(int r, int c, int colour) {
    if (r < 0 || r >= n || c < 0 || c >= n) return;
    if (board[r][c] != colour && board[r][c] != 0) return;
    board[r][c] = EMPTY;
    for (int d = -1; d < 2; d += 2) erase(r + d, c, colour), erase(r, c + d, colour);
}

void gravity(void) {""",
    "if (best[r][c]) board[r][c] = EMPTY;",
    "if (best[r][c] && board[r][c] > 0 && best_size) erase(r, c, board[r][c]), best_size = 0;",
)
HELPER = (
    "def turned_left(board):",
    """def joins(board, group, r, c, colour):
    if (r, c) in group:
        return False
    if board[r][c] == RAINBOW:
        return True
    return board[r][c] == colour


def turned_left(board):""",
    "(nr, nc) not in group and board[nr][nc] in (colour, RAINBOW)",
    "joins(board, group, nr, nc, colour)",
)
MARKS_IN_A_COPY = (
    "    distance[row][col] = 0",
    "    distance[row][col] = 0\n    seen = [line[:] for line in board]\n    seen[row][col] = -1",
    "distance[nr][nc] == -1 and",
    "seen[nr][nc] != -1 and",
    "queue.append((nr, nc))",
    "queue.append((nr, nc))\n                seen[nr][nc] = -1",
)
SECOND_GRAVITY = (
    "    fall(board)\nprint",
    """    for col in range(n):
        for row in range(n - 2, -1, -1):
            block, low = board[row][col], row
            if block >= 0:
                while low + 1 < n and board[low + 1][col] == EMPTY:
                    low += 1
                board[row][col] = EMPTY
                board[low][col] = block
print""",
)

BOUNDS = (
    "def turned_left(board):",
    "def within(r, c):\n    return 0 <= r < n and 0 <= c < n\n\n\ndef turned_left(board):",
    "            inside = 0 <= nr < n and 0 <= nc < n\n            if inside",
    "            if within(nr, nc)",
)
RECURSIVE_GAME = (
    "int main(void) {",
    "int play(void) {",
    'scanf("%d %d", &n, &m);',
    "",
    'for (int r = 0; r < n; r++)\n        for (int c = 0; c < n; c++) scanf("%d", &board[r][c]);',
    "",
    "for (;;) {",
    "{",
    "if (best_size < 2) break;",
    "if (best_size < 2) return 0;",
    'printf("%d\\n", score);\n    return 0;',
    """return score + play();
}

int main(void) {
    scanf("%d %d", &n, &m);
    for (int k = 0; k < n * n; k++) scanf("%d", &board[k / n][k % n]);
    printf("%d", play());""",
)

RAINBOW_AS_M_PLUS_1 = (
    "score = 0",
    "RAINBOW, EMPTY = m + 1, 0\nboard = [[cell or RAINBOW for cell in line] for line in board]\nscore = 0",
    "board[row][col] > 0",
    "0 < board[row][col] <= m",
)

SLIPS = {
    "a rainbow is M + 1": (
        PYTHON,
        *RAINBOW_AS_M_PLUS_1,
        "rainbows, row, col)",
        "rainbows, row, -col)",
        "anchor-column",
    ),
    "the game is left within a round": (
        PYTHON,
        "= EMPTY\n    fall",
        "= EMPTY\n    if len(group) > 1: break\n    fall",
        "end",
    ),
    "a helper tests the bounds": (PYTHON, *BOUNDS, "0 <= c < n", "0 <= c <= n", "group"),
    "the game calls itself": (C, *RECURSIVE_GAME, "bottom = r - 1;", ";", "fall"),
    "a second flood removes": (C, *SECOND_FLOOD, "colour && board[r][c] != 0)", "colour)", "group"),
    "a helper tests the cell": (PYTHON, *HELPER, "== RAINBOW:", "<= RAINBOW:", "group"),
    "gravity lifts each block": (PYTHON, "queue.append((nr, nc))", "pass", "group"),
    "the flood never looks": (PYTHON, "0 <= nr < n", "0 <= nr > n", "group"),
    "rainbows are miscounted": (C, "rainbows++", "rainbows--", "rainbow-count"),
    "blocks are put back": (
        PYTHON,
        *SECOND_GRAVITY,
        "board[low][col] = block",
        "board[row][col] = block",
        "fall",
    ),
}


@pytest.mark.parametrize("name", SLIPS)
def test_a_slip_is_laid_to_its_rule_and_line(tmp_path, name):
    right, *edits, rule = SLIPS[name]
    path, line = planted(tmp_path, right, *edits)
    findings = followed(path)
    assert results(findings, "fail") == {rule}
    assert min(abs(line - marked) for marked in findings.location.lines) <= 2


def test_marks_in_a_copy_of_the_board_are_not_taken_for_a_move(tmp_path):
    slip = "min(prey)", "min(prey, key=lambda fish: (fish[0], fish[1], -fish[2]))"
    findings = followed(planted(tmp_path, BABY_SHARK, *MARKS_IN_A_COPY, *slip)[0], "baby-shark")
    assert results(findings, "fail") == {"column"}
    assert findings.location.round == 1


def test_the_condition_that_kept_a_step_from_running_is_marked(tmp_path):
    edits = "    board = turned_left(board)", "    if len(group) < 4:\n        board = turned_left(board)"
    path, line = planted(tmp_path, PYTHON, *edits)
    findings = followed(path)
    assert results(findings, "fail") == {"turn"}
    assert line in findings.location.lines


def test_gravity_is_not_blamed_for_crashing_on_a_board_that_the_turn_cut_short(tmp_path):
    path, _line = planted(tmp_path, PYTHON, "for r in range(n)]", "for r in range(n - 1)]")
    findings = followed(path)
    assert "crashed" in findings.location.sentence
    assert "fall" not in results(findings, "fail")


def test_leaving_the_rounds_early_is_placed_at_the_exit(tmp_path):
    edits = (
        "    marbles = replace_runs(marbles)",
        "    marbles = replace_runs(marbles)\n    if score > 0:\n        break",
    )
    path, line = planted(tmp_path, BLIZZARD, *edits)
    findings = followed(path, "blizzard")
    assert results(findings, "fail") == set()
    assert line + 1 in findings.location.lines


RIGHT = {
    "a name is deleted": (
        PYTHON,
        "    fall(board)\nprint",
        "    fall(board)\n    old = [board[0]]\n    old[0][0]\n    del old\nprint",
    ),
    "an iterator": (
        CPP,
        "int score",
        "vector<int> sizes(3);\nvector<int>::iterator at = sizes.begin();\nat[0] = 1;\nint score",
    ),
    "a variable of the other branch": (
        C,
        "score += best_size * best_size;",
        "int *p = seen[0]; if (n > 30) { static int t[2][2]; p = t[0]; t[0][0] = 1; } else { p[0] += 0; }\n"
        "score += best_size * best_size;",
    ),
}


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_program_is_followed_whole(tmp_path, name):
    shark, (path, _line) = catalog.by_name("shark"), planted(tmp_path, *RIGHT[name])
    board = shark.witnesses[0]
    right = Failure(board, "WA", str(shark.solve(board, Deadline())))
    findings = follow(shark, Submission(str(path)), LIMITS, right, Deadline())
    assert results(findings, "pass") == {rule.id for rule in shark.rules}
