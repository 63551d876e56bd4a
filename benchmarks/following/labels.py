"""The right programs in which slips are planted, each cut into parts that are model-labelled with rules.

A part begins at its text, which is looked for after the start of the part before it. Its rules are those that
a slip there can make the program violate. Code that reads the input has none, unless what it reads belongs to
one rule.
"""

from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from benchmarks.timing import ROOT

INPUT = ""

# A search that finds too little also ends the game too soon, and one that finds too much ends it too late.
GROUP = "group end"
MARKS = "group shared-rainbow end"
ANCHOR = "anchor anchor-row anchor-column"
KEYS = f"size rainbow-count {ANCHOR}"
SHARK = {
    "right_dfs.c": [
        ("#define EMPTY", "group fall end"), ("void flood", MARKS), ("size++", f"{GROUP} size score"),
        ("if (board[r][c] == 0)", "rainbow-count"), ("flood(r - 1", GROUP), ("void gravity", "fall"),
        ("void turn", "turn"), ("int main", INPUT), ("int score", "score"), ("for (;;)", "end"),
        ("int grouped", f"{GROUP} anchor"), ("best_size = 0", "size end"),
        ("best_rainbows = 0", "rainbow-count"), ("for (int r", f"{GROUP} {ANCHOR}"), ("memset(seen", MARKS),
        ("size = rainbows = 0", f"{GROUP} size rainbow-count score"), ("flood(r, c", GROUP),
        ("for (int y", f"{GROUP} anchor"), ("if (size > best_size", f"{KEYS} end"),
        ("best_size = size", "size score end"), ("best_rainbows = rainbows", "rainbow-count"),
        ("memcpy(best", GROUP), ("if (best_size < 2)", GROUP), ("score +=", "score"), ("for (int r", GROUP),
        ("gravity()", "fall"), ("turn()", "turn"), ("gravity()", "fall"), ("printf", "score"),
    ],
    "right_bfs.cpp": [
        ("const int EMPTY", "group fall end"), ("dr[]", GROUP), ("int n, m", INPUT),
        ("Group bfs", f"{GROUP} anchor"), ("0};", "rainbow-count"),
        ("visit[r][c] = true", f"{MARKS} size score"), ("for (Cell p", "rainbow-count shared-rainbow group"),
        ("g.rainbows++", "rainbow-count"), ("visit[p.r]", MARKS), ("return g", GROUP), ("bool before", KEYS),
        ("if (a.rainbows", f"rainbow-count {ANCHOR}"), ("if (a.cells[0].r", ANCHOR),
        ("return a.cells[0].c", "anchor anchor-column"), ("void gravity", "fall"), ("void turn", "turn"),
        ("int main", INPUT), ("int score", "score"), ("while (true)", "end"), ("for (auto &row", MARKS),
        ("for (int r", f"{GROUP} anchor"), ("if (groups.empty", "end"), ("sort(", KEYS),
        ("for (Cell p", f"{GROUP} {KEYS}"), ("map[p.r]", GROUP), ("score +=", "score"), ("gravity()", "fall"),
        ("turn()", "turn"), ("gravity()", "fall"), ("printf", "score"),
    ],
    "right_priority_queue.java": [
        ("int EMPTY", "group fall end"), ("int[][] STEPS", GROUP), ("int compareTo", KEYS),
        ("if (rainbows !=", f"rainbow-count {ANCHOR}"), ("return row !=", ANCHOR), ("Group bfs", GROUP),
        ("g.row = row", ANCHOR), ("g.col = col", "anchor anchor-column"), ("Deque<", GROUP),
        ("seen[row][col] = true", f"{MARKS} size score"), ("while (!queue", GROUP),
        ("if (board[p[0]][p[1]] == 0)", "rainbow-count"), ("for (int[] step", f"{MARKS} size score"),
        ("for (int[] p : g.cells)", f"{MARKS} anchor"), ("void gravity", "fall"), ("void turn", "turn"),
        ("void main", INPUT), ("int score", "score"), ("while (true)", "end"), ("boolean[][] seen", MARKS),
        ("for (int r", f"{GROUP} anchor"), ("Group best", GROUP), ("score +=", "score"),
        ("for (int[] p", GROUP), ("gravity()", "fall"), ("turn()", "turn"), ("gravity()", "fall"),
        ("System.out", "score"),
    ],
    "solution.py": [
        ("-1, 0, -2", "fall"), ("0, -2", f"{GROUP} rainbow-count"), ("-2", "group fall end"),
        ("DIRECTIONS =", GROUP), ("def choose_group", "size end"), ("grouped = set()", f"{MARKS} anchor"),
        ("rainbows = sum", "rainbow-count"), ("key = (len", KEYS), ("if len(group)", GROUP),
        (" and key", f"{GROUP} {KEYS}"), ("def fall", "fall"), ("def turned_left", "turn"), ("n, m =", INPUT),
        ("score = 0", "score"), ("while True", "end"), ("score +=", "score"), ("for r, c in group", GROUP),
        ("fall(", "fall"), ("board = turned", "turn"), ("fall(", "fall"), ("print", "score"),
    ],
}  # fmt: skip

# A search that keeps a wrong record of its fence has it checked and drawn wrongly too.
FENCE = "search check drawing"
BORDER = {
    "right_sides.c": [
        ("int n, sides", "check"), ("char animals", INPUT), ("int side(", FENCE),
        ("int single_path", "search"), ("int find", "check"), ("void print_sea", "drawing"),
        ("int main", INPUT), ("for (sides", "search"), ("if (!single_path", "search check"),
        ('puts("yes")', "drawing"),
    ],
    "right_walls.cpp": [
        ("int n;", INPUT), ("bool top", FENCE), ("const int dr", "search check"), ("bool valid", "check"),
        ("bool build", "search"), ("return valid()", "search check"), ("used[r][c] = true", "search"),
        ("bool &wall", FENCE), ("if (build(y", "search"), ("wall = false", FENCE),
        ("used[r][c] = false", "search"), ("int main", INPUT), ("if (!build", "search drawing"),
        ('puts("no")', "drawing"),
    ],
    "right_doubled_grid.java": [
        ("int[][] STEPS", "search check"), ("int flood", "check"), ("boolean extend", "search"),
        ("return valid()", "search check"), ("fence[y][x] = true", "search"), ("fence[y + s[0]]", FENCE),
        ("if (extend(ny", "search"), ("fence[y + s[0]]", FENCE), ("fence[y][x] = false", "search"),
        ("void main", INPUT), ("last = 2", FENCE), ("if (!extend", "search drawing"),
        ("System.out", "drawing"),
    ],
    "solution.py": [
        ("DIRECTIONS =", "search check"), ("n = int", INPUT), ("size = 2", FENCE),
        ("def species_in", "check"), ("def extend", "search"), ("return species_are", "search check"),
        ("for dy, dx", "search"), ("fence[y + dy]", FENCE), ("if extend(ny", "search"),
        ("fence[y + dy]", FENCE), ("return False", "search"), ("def symbol", "drawing"),
        ("fence[0][0]", "search"), ("if extend(0", "search drawing"), ('print("yes")', "drawing"),
    ],
}  # fmt: skip

SWIM = "swim end"
# A wrong distance shows in the choice of fish, or only in the time.
ROUTE = "swim nearest time end"
PREY = "prey end"
TIES = "nearest row column"
EAT = "eat end"
BABY_SHARK = {
    "right_scan.c": [
        ("int dr", ROUTE), ("int main", INPUT), ("if (sea[r][c] == 9)", "start swim"),
        ("int size = 2", "grow"), ("int time", "time"), ("for (;;)", "end"), ("search(row", ROUTE),
        ("int best", "nearest end"), ("for (int r", f"{TIES} end"), ("if (sea[r][c] > 0", PREY),
        (" && distance", f"{TIES} {SWIM} prey"), ("best = distance", f"{TIES} time end"),
        ("row = r", f"{TIES} {EAT}"), ("if (best == 400)", "end"), ("time +=", "time"),
        ("sea[row][column] = 0", EAT), ("meals++", "grow"), ("printf", "time"),
    ],
    "right_layers.cpp": [
        ("const int dr", ROUTE), ("int n, sea", INPUT), ("sharkSize = 2", "grow"), ("int swim", ROUTE),
        ("if (sea[r][c] > 0", PREY), ("prey.push_back", f"{PREY} eat {TIES}"),
        ("if (!prey.empty", "nearest end"), ("shark = *min", f"{TIES} {EAT}"),
        ("return steps", "nearest time end"), ("layer = next", ROUTE), ("return 0", "time end"),
        ("int main", INPUT), ("if (sea[r][c] == 9)", "start swim"), ("sea[shark.first]", "start"),
        ("int total", "time"), ("meals = 0", "grow"), ("while (int steps", "end"), ("total +=", "time"),
        ("sea[shark.first]", EAT), ("if (++meals", "grow"), ("cout", "time"),
    ],
    "right_priority_queue.java": [
        ("int[] DR", ROUTE), ("size = 2", "grow"), ("class Spot", f"{ROUTE} row column eat"),
        ("int compareTo", TIES), ("if (row !=", "row column"), ("return column", "column"),
        ("Spot nearestPrey", ROUTE), ("int fish", PREY), ("for (int d", ROUTE), ("void main", INPUT),
        ("if (sea[r][c] == 9)", "start swim"), ("int meals", "grow"), ("time = 0", "time"),
        ("sea[shark.row]", "start"), ("while ((shark", "end"), ("sea[shark.row]", EAT), ("time +=", "time"),
        ("if (++meals", "grow"), ("System.out", "time"),
    ],
    "solution.py": [
        ("DIRECTIONS =", ROUTE), ("n = int", INPUT), ("def find_prey", ROUTE), ("if 0 < board", PREY),
        ("prey.append", f"{TIES} time {EAT}"), ("for dr, dc", ROUTE), ("for r in range(n):", "start swim"),
        ("board[row][col] = 0", "start"), ("size, meals, time", "grow"), ("0\nwhile True", "time"),
        ("while True", "end"), ("prey = find_prey", ROUTE), ("if not prey", "end"),
        ("steps, row, col", f"{TIES} eat"), ("time +=", "time"), ("board[row][col] = 0", EAT),
        ("meals += 1", "grow"), ("print", "time"),
    ],
}  # fmt: skip

# Every stage works along the track, so each can show that it was laid wrongly.
TRACK = "strike close burst regroup"
BURST = "burst at-once again"
RUNS = "burst regroup score"
BLIZZARD = {
    "right_flat.c": [
        ("const int dr", TRACK), ("const int heading", "strike"), ("void unroll", TRACK),
        ("position[r][c] =", "strike"), ("line[cells++]", TRACK), ("void close_gaps", "close"),
        ("count = 0", "close burst regroup"), ("for (int k = count", "close"), ("int run_length", RUNS),
        ("int burst", "score again"), ("for (int start", BURST), ("points +=", "score again"),
        ("for (int k", f"{BURST} score"), ("score +=", "score"), ("return points", "again close"),
        ("void replace_runs", "regroup"), ("int main", INPUT), ("unroll()", TRACK),
        ("while (commands", INPUT), ('scanf("%d %d", &d', "strike"), ("do close_gaps", "close burst again"),
        ("replace_runs()", "regroup"), ("printf", "score"),
    ],
    "right_vector.cpp": [
        ("void unroll", TRACK), ("position[r][c] =", "strike"), ("marbles.push_back", TRACK),
        ("void close_gaps", "close"), ("size_t run_end", RUNS), ("int burst", "score again"),
        ("for (size_t start", BURST), ("points +=", "score again close"), ("fill(", f"{BURST} score"),
        ("return points", "score again"), ("void replace_runs", "regroup"), ("const int dr", "strike"),
        ("score = 0", "score"), ("scanf", INPUT), ("unroll()", TRACK), ("while (commands", INPUT),
        ('scanf("%d %d", &d', "strike"), ("close_gaps()", "close"), ("while (int points", "burst again"),
        ("score +=", "score"), ("close_gaps()", "close again"), ("replace_runs()", "regroup"),
        ("printf", "score"),
    ],
    "right_on_the_grid.java": [
        ("int at(", "close burst regroup score"), ("void closeGaps", "close"), ("boolean burst", "again"),
        ("for (int start", BURST), ("score +=", "score again close"), ("for (int k", f"{BURST} score"),
        ("return score", "again close"), ("void replaceRuns", "regroup"), ("void main", INPUT),
        ("int[] dr", TRACK), ("heading = {", "strike"), ("for (int leg", "close burst regroup"),
        ("while (commands", INPUT), ("int d = heading", "strike"), ("closeGaps()", "close"),
        ("while (burst", "burst again"), ("closeGaps()", "close again"), ("replaceRuns()", "regroup"),
        ("System.out", "score"),
    ],
    "solution.py": [
        ("SPIRAL =", TRACK), ("DIRECTIONS =", "strike"), ("n, m =", INPUT), ("marbles = []", TRACK),
        ("position[r, c]", "strike"), ("if board[r][c]", TRACK), ("def strike", "strike"),
        ("return [value", "strike close"), ("def runs_of", RUNS), ("def burst", f"{BURST} close"),
        ("points = 0", "score again"), ("for length", BURST), ("points +=", "score again"),
        ("else:", f"{BURST} close"), ("def replace_runs", "regroup"), ("score = 0", "score"),
        ("for _ in range(m)", INPUT), ("direction, distance =", "strike"), ("while True", "burst again"),
        ("if points", "again score"), ("score +=", "score"), ("marbles = replace", "regroup"),
        ("print", "score"),
    ],
}  # fmt: skip

FIRESTORM = {
    "right_dfs.c": [
        ("int dr", "melt lump"), ("void turn", "turn"), ("void melt", "melt"),
        ("ice[r][c] = copy", "turn melt"), ("if (around", "melt"), ("int lump", "lump"), ("int main", INPUT),
        ("for (int k = 0; k < count", "turn"), ("for (int k = 0; k < count", "turn melt"), ("turn(1", "turn"),
        ("melt()", "melt"), ("int sum", "sum"), ("int largest", "lump"), ("for (int r", "sum lump"),
        ("for (int r", "lump"), ("printf", "sum lump"),
    ],
    "right_copy.cpp": [
        ("const int dr", "melt lump"), ("void turn", "turn"), ("void melt", "melt"), ("int lump", "lump"),
        ("int main", INPUT), ("while (levels", "turn melt"), ("int level;", "turn"), ("melt()", "melt"),
        ("int sum", "sum"), ("largest = 0", "lump"), ("for (int r", "sum lump"), ("sum +=", "sum"),
        ("if (ice", "lump"), ("printf", "sum lump"),
    ],
    "right_rings.java": [
        ("int[] DR", "melt lump"), ("void turn", "turn"), ("void melt", "melt"), ("int lump", "lump"),
        ("void main", INPUT), ("while (count", "turn melt"), ("int width", "turn"), ("melt()", "melt"),
        ("int sum", "sum"), ("largest = 0", "lump"), ("for (int r", "sum lump"), ("sum +=", "sum"),
        ("largest = Math", "lump"), ("System.out.println(sum", "sum"), ("System.out.println(largest", "lump"),
    ],
    "solution.py": [
        ("DIRECTIONS =", "lump"), ("n, q =", INPUT), ("inner = range", "melt lump"),
        ("for r in inner", INPUT), ("levels =", "turn"), ("def turned", "turn"), ("def melt", "melt"),
        ("def clear_lump", "lump"), ("for level", "turn melt"), ("if level", "turn"), ("melt(", "melt"),
        ("print(sum", "sum"), ("largest = 0", "lump"),
    ],
}  # fmt: skip

MOVE = "move wrap"
CLOUDS = "clouds wet"
# The board shows where the clouds are only by the rain that they give.
CARRY = "move rain clouds"
RAIN = {
    "right_lists.c": [
        ("const int dr", "move diagonals"), ("void add_cloud", CARRY), ("int has_water", "diagonals"),
        ("void play", f"{MOVE} rain wet"), ("row[k] =", MOVE), ("water[row[k]]", "rain"),
        ("wet_in[row", "rain wet"), ("for (int k", "diagonals"), ("clouds = 0", CARRY),
        ("for (int r", "clouds"), ("if (wet_in", CLOUDS), ("water[r][c] -= 2", "clouds"),
        ("add_cloud(r", CARRY), ("int main", INPUT), ("for (int k", "move"), ("for (int round", "move wet"),
        ("scanf", "move"), ("play(", "move wet"), ("int sum", "sum"),
    ],
    "right_vector.cpp": [
        ("const int dr", "move diagonals"), ("int main", INPUT), ("vector<pair", "move"),
        ("while (commands", INPUT), ("int d, s", "move"), ("vector<vector<bool>>", "wet"),
        ("for (auto &[r", f"{MOVE} rain wet"), ("r = (r", MOVE), ("water[r][c]++", "rain"),
        ("wet[r][c] = true", "rain wet"), ("for (auto [r", "diagonals"), ("clouds.clear", CARRY),
        ("for (int r", "clouds"), ("if (!wet", CLOUDS), ("water[r][c] -= 2", "clouds"),
        ("clouds.push_back", CARRY), ("int sum", "sum"),
    ],
    "right_marks.java": [
        ("int[] DR", "move diagonals"), ("void main", INPUT), ("boolean[][] cloud", "move"),
        ("while (commands", INPUT), ("int d =", "move"), ("boolean[][] wet", "wet"),
        ("for (int r", f"{MOVE} rain wet"), ("wet[r][c] = cloud", MOVE), ("if (wet[r][c])", "rain"),
        ("for (int r", "diagonals"), ("for (int r", "clouds"), ("cloud[r][c] = !wet", CLOUDS),
        ("if (cloud", "clouds"), ("int sum", "sum"),
    ],
    "solution.py": [
        ("DIRECTIONS =", "move"), ("DIAGONALS =", "diagonals"), ("n, m =", INPUT), ("def play", "move"),
        ("moved = [", MOVE), ("wet = [[", "wet"), ("for r, c in moved", "rain wet"),
        ("water[r][c] += 1", "rain"), ("wet[r][c] = True", "rain wet"), ("for r, c in moved", "diagonals"),
        ("new_clouds = []", "clouds"), ("if water[r][c] >= 2", CLOUDS), ("water[r][c] -= 2", "clouds"),
        ("new_clouds.append", CARRY), ("clouds = [(n", "move"), ("for _ in range(m)", INPUT),
        ("direction, distance =", "move"), ("clouds = play", CARRY), ("print", "sum"),
    ],
}  # fmt: skip

BESIDE = "liked free score"
SEAT = "sit liked free row column"
SEATS = {
    "right_best_so_far.c": [
        ("int dr", BESIDE), ("int points", "score"), ("int beside", BESIDE),
        ("int liked_beside", "liked score"), ("void seat", SEAT), ("if (room[r][c] != 0)", "sit"),
        ("int liked =", "liked"), ("free_seats =", "free"), ("if (liked >", SEAT),
        ("most_free = free_seats", "free row column"), ("row = r", SEAT), ("room[row][column]", "sit"),
        ("int main", INPUT), ("for (int turn", "sit"), ("for (int k", "liked score"), ("seat(pupil)", "sit"),
        ("int total", "score"),
    ],
    "right_tuples.cpp": [
        ("const int dr", BESIDE), ("points[5]", "score"), ("int n, room", INPUT), ("int beside", BESIDE),
        ("const set<int> nobody", "free"), ("cin >> n", INPUT), ("for (int turn", "sit"),
        ("for (int k", "liked score"), ("tuple<int", SEAT), ("if (room[r][c] == 0)", "sit"),
        ("best = min", SEAT), ("-beside(r, c, likes", "liked"), ("-beside(r, c, nobody", "free"),
        ("r, c));", "sit row column"), ("room[get", "sit"), ("int total", "score"),
    ],
    "right_sorted.java": [
        ("int[] DR", BESIDE), ("POINTS =", "score"), ("int compareTo", "liked free row column"),
        ("if (free !=", "free row column"), ("if (row !=", "row column"), ("return column", "column"),
        ("Seat look", "sit row column"), ("for (int d", BESIDE), ("else if (likes", "liked score"),
        ("void main", INPUT), ("for (int turn", "sit"), ("for (int k", "liked score"), ("List<Seat>", SEAT),
        ("Collections.sort", "liked free row column"), ("room[seats", SEAT), ("int total", "score"),
    ],
    "solution.py": [
        ("DIRECTIONS =", BESIDE), ("POINTS =", "score"), ("FREE =", f"sit {BESIDE}"), ("n = int", INPUT),
        ("def look_around", BESIDE), ("free += 1", "free"), ("elif room", "liked score"),
        ("return friends", BESIDE), ("for _ in range(n * n)", "sit"), ("pupil, *liked", INPUT),
        ("likes[pupil] =", "score"), ("best_counts = (", SEAT), ("if room[row][col]", "sit"),
        ("counts = look", "liked free"), ("if counts >", SEAT), ("room[best_row]", "sit"),
        ("score = 0", "score"),
    ],
}  # fmt: skip

# Sand that is sent to the wrong place may be so for some headings only.
AIM = "shares facing"
WALK = "route end"
TORNADO = {
    "right_tables.c": [
        ("const int dr", "route rest facing"), ("const int percent", "shares"), ("const int down", AIM),
        ("void drop", "shares rest lost"), ("lost += amount", "lost"), ("sand[r][c] +=", "shares rest"),
        ("void scatter", "rest"), ("for (int k", "shares rest"), ("int share", "shares"),
        ("drop(r + down", AIM), ("rest -= share", "rest"), ("drop(r + dr", "rest facing"),
        ("sand[r][c] = 0", "empty"), ("int main", INPUT), ("int r = n / 2", WALK), ("while (r", "end"),
        ("r += dr", WALK), ("scatter(r", f"route {AIM} rest empty"), ("if (++walked", WALK),
        ("printf", "lost"),
    ],
    "right_padded.cpp": [
        ("int percent", "shares"), ("const int dr", "route rest facing"), ("void turn_pattern", AIM),
        ("void scatter", "shares rest"), ("sand[r][c] = 0", "empty"), ("for (int i", "shares rest"),
        ("int share", AIM), ("rest -= share", "rest"), ("sand[r + dr", "rest facing"), ("int main", INPUT),
        ("int r = n / 2", WALK), ("scatter(r", f"route {AIM} rest empty"), ("turn_pattern()", "facing"),
        ("int lost", "lost"),
    ],
    "right_visited.java": [
        ("void drop", "shares rest lost"), ("lost += amount", "lost"), ("else sand", "shares rest"),
        ("int one", "shares"), ("sand[r][c] = 0", "empty"), ("for (int side", AIM),
        ("drop(r + dr, c + dc, amount", "rest facing"), ("void main", INPUT), ("boolean[][] visited", WALK),
        ("while (r > 1", "end"), ("visited[r][c] = true", WALK), ("scatter(r", f"route {AIM} rest empty"),
        ("System.out", "lost"),
    ],
    "solution.py": [
        ("DIRECTIONS =", WALK), ("PATTERN =", "shares"), ("n = int", INPUT), ("def scatter", "shares rest"),
        ("sand[row][col] = 0", "empty"), ("rest = amount", "rest"), ("lost = 0", "lost"),
        ("for down", "shares"), ("rest -= share", "rest"), ("r, c = row + down", AIM),
        ("if 0 <= r", "shares lost"), ("sand[r][c] += share", "shares"), ("lost += share", "lost"),
        ("r, c = row + dr", "rest facing"), ("if 0 <= r", "rest lost"), ("sand[r][c] += rest", "rest"),
        ("lost += rest", "lost"), ("row = col =", WALK), ("answer = 0", "lost"), ("leg = 0", WALK),
        ("while (row", "end"), ("dr, dc = DIR", WALK), ("targets = [", AIM), ("for _ in range(min", WALK),
        ("answer +=", "lost"), ("scatter(row", f"route {AIM} rest empty"), ("leg += 1", WALK),
        ("print", "lost"),
    ],
}  # fmt: skip

PARTS = {
    "shark": SHARK,
    "border": BORDER,
    "baby-shark": BABY_SHARK,
    "blizzard": BLIZZARD,
    "firestorm": FIRESTORM,
    "rain": RAIN,
    "seats": SEATS,
    "tornado": TORNADO,
}


@dataclass(frozen=True)
class Part:
    start: int
    end: int
    rules: frozenset[str]


@dataclass(frozen=True)
class RightProgram:
    puzzle: str
    path: Path
    source: bytes
    parts: list[Part]

    def rules_between(self, start: int, end: int) -> set[str]:
        return {rule for part in self.parts if part.start < end and start < part.end for rule in part.rules}


def right_program(puzzle: str, name: str) -> RightProgram:
    folders = (
        ROOT / "src/gridcoach/puzzles" / puzzle.replace("-", "_") / "programs",
        ROOT / "tests/programs" / puzzle,
        ROOT / "examples" / puzzle,
    )
    [path] = [folder / name for folder in folders if (folder / name).exists()]
    source = path.read_text(encoding="utf-8").removeprefix("// expect: AC\n").encode()
    starts, labels = [0], [INPUT]
    for text, rules in PARTS[puzzle][name]:
        if (start := source.find(text.encode(), starts[-1] + (len(starts) > 1))) < 0:
            raise SystemExit(f"{path} has no {text!r} where a part should begin.")
        starts.append(start)
        labels.append(rules)
    spans = pairwise([*starts, len(source)])
    parts = [Part(*span, frozenset(rules.split())) for span, rules in zip(spans, labels, strict=True)]
    return RightProgram(puzzle, path, source, parts)
