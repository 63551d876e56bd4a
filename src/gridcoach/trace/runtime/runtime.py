"""Runs before an instrumented Python program. `instrumenter.py` describes the job and the log."""

import atexit
import builtins
import marshal
import sys
from collections import deque
from functools import partial
from itertools import repeat, takewhile
from operator import length_hint
from types import ModuleType
from typing import Any

with open("gridcoach.job", "rb") as file:
    numbers, job_text, *_older = file.read().decode("utf-8", "surrogateescape").split("\1")
job = list(map(int, numbers.split()))
log: "list[str]" = []


def offer(**names: object) -> None:
    vars(builtins).update({f"_gridcoach_{name}": value for name, value in names.items()})


@atexit.register
def save() -> None:
    if log:
        with open("gridcoach.trace", "ab") as file:
            file.write("".join(log).encode())
        log.clear()


# HOOK edits
# A host keeps `sys.modules` from board to board, so each part of the source is compiled once.
compiled = vars(sys.modules.setdefault("gridcoach.compiled", ModuleType("compiled")))


def run(namespace: "dict[str, Any]") -> None:
    ticks, errors = repeat(None, job[0]), sys.stderr
    offer(tick=ticks.__next__)
    try:
        for part in job_text.split("\0"):
            if part not in compiled:
                compiled[part] = compile(part, "main.py", "exec", dont_inherit=True)
            exec(compiled[part], namespace)
    except Exception:
        # A traceback takes longer to write than most boards take to run.
        raise SystemExit(1) from None
    finally:
        errors.write("\1" * ((job[0] - length_hint(ticks)) // 64))


offer(run=run)

# HOOK turns
turns, logged = [0] * 4096, [0] * 4096


def enter(loop: int) -> None:
    turns[loop] = 0


def turn(loop: int) -> None:
    count = turns[loop] = turns[loop] + 1
    if count >= 2 * logged[loop]:
        logged[loop] = count
        log.append(f"{loop} {count}\n")
        save()
        if loop == job[0] and count >= job[1]:
            raise SystemExit(1)


offer(enter=enter, turn=turn)

# HOOK resets
UNBOUND = object()
first: "dict[int, tuple[Any, list[tuple[Any, Any]]]]" = {}


def contents(value: Any) -> "list[tuple[Any, Any]]":
    """Every container that the value leads to, with a copy of what it holds."""
    found, seen, pending = [], set(), [value]
    while pending:
        item = pending.pop()
        if id(item) in seen:
            continue
        seen.add(id(item))
        if isinstance(item, (list, deque, set, bytearray, dict)) or type(item).__name__ == "ndarray":
            found.append((item, item.copy()))
        if isinstance(item, (list, deque, tuple, dict)):
            pending += item.values() if isinstance(item, dict) else item
        elif type(item).__module__ == "__main__" and hasattr(item, "__dict__"):
            pending.append(vars(item))
    return found


def reset(number: int, value: Any) -> Any:
    """Containers are refilled in place, since other names may share them."""
    if number not in job:
        return value
    if number not in first:
        first[number] = value, contents(value)
    for container, held in first[number][1]:
        if isinstance(container, (set, dict)):
            container.clear()
            container.update(held)
        elif isinstance(container, deque):
            container.clear()
            container.extend(held)
        else:
            container[:] = held
    return first[number][0]


def reset_global(number: int, names: "dict[str, Any]", name: str) -> None:
    if (value := reset(number, names.pop(name, UNBOUND))) is not UNBOUND:
        names[name] = value


offer(begin=lambda: None, reset=reset, reset_global=reset_global)

# HOOK stamps
import mmap  # noqa: E402

with open("gridcoach.trace", "r+b") as shared:
    now = memoryview(mmap.mmap(shared.fileno(), 0)).cast("i")
offer(now=now, stamp=partial(now.__setitem__, 0))

# HOOK recording
# `job.py` describes the job, and `log.py` the log.
import os  # noqa: E402
import time  # noqa: E402
from _thread import allocate_lock, start_new_thread  # noqa: E402
from contextlib import suppress  # noqa: E402
from types import FrameType, TracebackType  # noqa: E402

LOGS, LOOKS, GLANCES, FOCUSES, COUNTS, LEAVES_ROUNDS, GIVES_UP = 1, 2, 4, 8, 16, 32, 64
OUTERMOST, OUTER, COARSE, FINE = range(4)
MOST_COUNT, MOST_TEXT, SHORTEST_TAIL, DEEPEST_OBJECT, DEEPEST, SPARE_FRAMES = 2000, 1 << 22, 8, 3, 12, 60
UNKNOWN, NONE, PLAIN_TYPES = '{"?":0}', object(), (int, bool, float, str, type(None))
UNSETTLED, EVENT_BYTES, LONG_ROW, MOST_LINKS = ([0], 0, NONE), 200, 30, 15
known_rows: "dict[bytes, str]" = {}


def quoted(text: str) -> str:
    if text.isascii() and text.isprintable() and '"' not in text and "\\" not in text:
        return f'"{text}"'
    units = memoryview(text.encode("utf-16-le", "surrogatepass")).cast("H")
    return '"' + "".join(f"\\u{unit:04x}" for unit in units) + '"'


def encoded(value: Any, outer: "tuple[int, ...]" = (), objects: int = 0, links: int = 0) -> str:
    """It calls none of the program's code. `outer` identifies all that the value stands in."""
    kind = type(value)
    if kind is bool or value is None:
        return "null" if value is None else "true" if value else "false"
    if kind is int:
        return repr(value) if value.bit_length() < 4000 else UNKNOWN
    if kind is float:
        return repr(value) if value - value == 0 else f'{{"#":"{value}"}}'
    if kind is str:
        return quoted(value)
    if id(value) in outer or len(outer) > DEEPEST + links:
        return UNKNOWN
    outer, module = (*outer, id(value)), kind.__module__
    if isinstance(value, dict):
        pairs = (f"[{encoded(k, outer, objects)},{encoded(v, outer, objects)}]" for k, v in dict.items(value))
        return f'{{"{{":[{",".join(pairs)}]}}'
    if isinstance(value, (set, frozenset)):
        return f'{{"<":{items(list(value), outer, objects)}}}'
    if kind is list and len(outer) == 2 and len(value) > LONG_ROW and (mark := fingerprint(value)):
        # Most rows of a large board stay as they were.
        if len(known_rows) > MOST_COUNT:
            known_rows.clear()
        return known_rows.get(mark) or known_rows.setdefault(mark, items(value, outer, objects))
    if isinstance(value, (list, tuple, deque, bytes, bytearray)) and not hasattr(kind, "_fields"):
        return items(list(value), outer, objects)
    if module in ("numpy", "array", "queue"):
        return encoded(value.queue if module == "queue" else value.tolist(), outer, objects)
    if module in ("fractions", "decimal") or hasattr(kind, "_member_map_"):
        return f'{{"#":{quoted(getattr(value, "_name_", None) or str(value))}}}'
    if objects == DEEPEST_OBJECT or not (fields := fields_of(value)):
        return UNKNOWN

    def field(name: str, inner: Any) -> str:
        """The next node of a list counts for no level. Of the one before, only its own values are shown."""
        if type(inner) is kind and name.startswith(("nex", "nxt")) and objects < DEEPEST_OBJECT - 1:
            return encoded(inner, outer, objects, links + 1) if links < MOST_LINKS else UNKNOWN
        if type(inner) is kind and name.startswith(("pre", "prv", "bef")) and objects < DEEPEST_OBJECT - 1:
            return encoded(inner, (), DEEPEST_OBJECT - 1)
        return encoded(inner, outer, objects + 1, links)

    return "{" + ",".join(f"{quoted(k)}:{field(k, v)}" for k, v in fields.items()) + "}"


def fields_of(value: Any) -> "dict[str, Any]":
    kind = type(value)
    if isinstance(value, tuple):
        return dict(zip(getattr(kind, "_fields", ()), value))  # noqa: B905
    if kind.__module__ != "__main__":
        return {}
    slots = (name for name in getattr(kind, "__slots__", ()) if hasattr(value, name))
    return {**{name: getattr(value, name) for name in slots}, **getattr(value, "__dict__", {})}


def items(values: "list[Any]", outer: "tuple[int, ...]", objects: int) -> str:
    is_plain = set(map(type, values)) == {int} and max(map(abs, values)).bit_length() < 4000
    texts = values if is_plain else [encoded(value, outer, objects) for value in values]
    end = len(texts)
    if end >= SHORTEST_TAIL and texts[-SHORTEST_TAIL:] == texts[-1:] * SHORTEST_TAIL:
        end -= len(list(takewhile(texts[-1].__eq__, reversed(texts))))
    body = repr(texts[:end])[1:-1].replace(" ", "") if is_plain else ",".join(texts[:end])
    tail = f'{"," if end else ""}{{"*":[{len(texts) - end},{texts[-1]}]}}' if end < len(texts) else ""
    if len(body) > MOST_TEXT:
        raise OverflowError
    return f"[{body}{tail}]"


def text_of(value: Any) -> str:
    try:
        return encoded(value)
    except (OverflowError, AttributeError, TypeError):
        return UNKNOWN


def fingerprint(value: Any) -> "bytes | None":
    """It is much quicker to make than the text, and is the same only if the text is."""
    try:
        return marshal.dumps(list(value) if type(value) is deque else value, 2)
    except ValueError:
        return None


def common_start(one: str, other: str) -> int:
    low, high = 0, min(len(one), len(other))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if one[low:middle] == other[low:middle] else (low, middle - 1)
    return low


class Locals:
    """The variables of a function's latest call."""

    def __init__(self, frames: "list[FrameType]") -> None:
        self.frames = frames

    def get(self, name: str, default: object = NONE) -> Any:
        return self.frames[-1].f_locals.get(name, default) if self.frames else default

    __getitem__ = get


class Recording:
    def __init__(self) -> None:
        self.round_probe, self.case_probe, self.cases_end, self.wanted_case, self.first, self.last = job[:6]
        milliseconds, self.most_bytes, self.fine_events, probes, count, focused = job[6:12]
        levels, *lines = job_text.split("\n")
        self.tables = [[ord(level) - 48 for level in levels[k * probes :][:probes]] for k in range(4)]
        self.variables = [(int(line.split()[0]), line.split()[1]) for line in lines[:count]]
        self.path = [int(step) if step.lstrip("-").isdigit() else step for step in lines[count:]]
        self.on, self.counts = [0] * probes, dict[int, int]()
        self.frames: dict[int, list[FrameType]] = {owner: [] for owner, _name in self.variables}
        self.focus = [self.variables[number] for number in job[12 : 12 + focused]]
        # The objects on the way to the focus, and where each is held. While they stay, so does the focus.
        self.origins: list[tuple[Any, Any, Any]] = [UNSETTLED]
        self.shown, self.seen = [""] * count, list[Any]([NONE] * count)
        self.bodies: list[tuple[bytes | None, str]] = [(None, "")] * count
        self.table, self.previous, self.round, self.case, self.bytes = -1, 0, 0, 0, 0
        self.fine_left, self.fine_start = self.fine_events, time.perf_counter()
        self.printed, self.focused = (0, 0), list[Any]()
        self.thrown_last: BaseException | None = None
        self.is_unwinding = self.is_late = False
        self.choose_table()
        (never := allocate_lock()).acquire()
        start_new_thread(self.stop_after, (never, milliseconds / 1000))

    def stop_after(self, never: Any, seconds: float) -> None:
        while (left := seconds - time.process_time()) > 0:
            never.acquire(timeout=left)
        self.is_late = True
        self.on[:] = [GIVES_UP] * len(self.on)

    def choose_table(self) -> None:
        is_wanted = self.bytes <= self.most_bytes and (
            not self.wanted_case or self.case in (0, self.wanted_case)
        )
        is_skipped = self.round and not self.first <= self.round <= self.last
        chosen = (
            OUTERMOST if not is_wanted else OUTER if is_skipped else FINE if self.fine_left > 0 else COARSE
        )
        if chosen != self.table and not self.is_late:
            self.table, self.on[:] = chosen, self.tables[chosen]
            log.append(f"t{chosen} {int(self.bytes > self.most_bytes)}\n")

    def at(self, probe: int) -> None:
        level = self.on[probe]
        if level == FOCUSES:
            if self.has_focus_changed():
                self.log_event("e", probe, LOOKS)
        elif level == COUNTS:
            self.counts[probe] = self.counts.get(probe, 0) + 1
            self.on[probe] = COUNTS * (self.counts[probe] < MOST_COUNT) | GIVES_UP * self.is_late
        else:
            self.pass_probe(probe)
        self.previous = probe

    def pass_probe(self, probe: int) -> None:
        if self.is_late:
            self.give_up("time", probe)
        if probe == self.case_probe:
            self.case, self.round = self.case + 1, 0
        if probe == self.cases_end:
            self.case = 0
        if probe == self.round_probe:
            self.round += 1
            if self.round == self.first and self.case <= max(1, self.wanted_case):
                self.fine_left, self.fine_start = self.fine_events, time.perf_counter()
        if self.table == FINE and time.perf_counter() > self.fine_start + 1:
            self.fine_left = 0
        self.choose_table()
        level = self.on[probe]
        if level & FOCUSES and self.has_focus_changed():
            level |= LOGS | LOOKS
        if level & LOGS:
            self.log_event("e", probe, level)
            self.fine_left -= 1
        if level & LEAVES_ROUNDS:
            self.round = 0
            self.choose_table()

    def enter(self, probe: int) -> "tuple[int]":
        self.frames.setdefault(probe, []).append(sys._getframe(1))
        caller = self.previous
        self.at(probe)
        return (caller,)

    def leave(self, probe: int, caller: "tuple[int]") -> None:
        if self.on[probe + 1] and not self.is_unwinding:
            self.at(probe + 1)
        self.is_unwinding, self.previous = False, caller[0]
        self.frames[probe].pop()

    def thrown(self, is_entered: object) -> None:
        self.is_unwinding = bool(is_entered)
        error, frame = sys.exc_info()[1], sys._getframe(1)
        if error and error.__traceback__ and error is not self.thrown_last and self.bytes <= self.most_bytes:
            self.log_stop(frame, error.__traceback__.tb_lineno)
        self.thrown_last = error

    def uncaught(
        self, kind: "type[BaseException]", error: BaseException, trace: "TracebackType | None"
    ) -> None:
        while trace and trace.tb_frame.f_globals is not vars(sys.modules["__main__"]):
            trace = trace.tb_next
        if trace and error is not self.thrown_last:
            self.log_stop(trace.tb_frame, trace.tb_lineno)

    def log_stop(self, frame: "FrameType | None", line: int) -> None:
        """With the local variables of every function that is running."""
        entered, self.frames = self.frames, {owner: [] for owner in self.frames}
        try:
            while frame:
                owner = frame.f_locals.get("_gridcoach_function", -1)
                self.frames[owner] = self.frames.get(owner) or [frame]
                frame = frame.f_back
            self.log_event("x", line, LOOKS * bool(self.most_bytes))
        finally:
            self.frames = entered

    def give_up(self, reason: str, probe: int) -> None:
        self.previous = probe
        self.log_stop(sys._getframe(), 0)
        log.append(f"!{reason}\n")
        self.finish()
        os._exit(0)

    def finish(self) -> None:
        log.extend(f"n{probe} {count}\n" for probe, count in self.counts.items())
        save()

    def has_focus_changed(self) -> bool:
        try:
            for holder, key, old in self.origins:
                if holder[key] is not old:
                    break
            else:
                return False
        except LookupError:
            pass
        now, self.origins = [], []
        for owner, name in self.focus:
            scope = vars(sys.modules["__main__"]) if owner < 0 else Locals(self.frames[owner])
            self.origins.append((scope, name, value := scope.get(name, NONE)))
            for step in self.path:
                if type(step) is int and type(value) in (list, tuple, deque):
                    holder, value = value, value[step] if -len(value) <= step < len(value) else NONE
                elif type(step) is str and step in getattr(value, "__dict__", ()):
                    holder, value = vars(value), vars(value)[step]
                else:
                    break
                self.origins.append((holder, step, value))
            if value is not NONE and type(value) not in PLAIN_TYPES:
                self.origins.append(UNSETTLED)
            now.append(value if type(value) is int or value is NONE else fingerprint(value) or text_of(value))
        before, self.focused = self.focused, now
        return now != before

    def log_event(self, name: str, probe: int, level: int) -> None:
        start = len(log)
        if level & (LOOKS | GLANCES):
            self.look(bool(level & LOOKS))
        if level & LOOKS:
            with suppress(OSError, ValueError, AttributeError):
                sys.stdout.flush()
                if (printed := (os.lseek(1, 0, os.SEEK_CUR), os.lseek(2, 0, os.SEEK_CUR))) != self.printed:
                    self.printed = printed
                    log.append("o{} {}\n".format(*printed))
        log.append(f"{name}{probe} {self.previous} {self.case} {self.round}\n")
        self.bytes += EVENT_BYTES + sum(map(len, log[start:]))
        if self.table != FINE or len(log) > MOST_COUNT:
            save()
        if name == "e" and self.bytes > self.most_bytes * 1.25:
            self.give_up("size", probe)

    def look(self, is_whole: bool) -> None:
        scopes = {owner: frames[-1].f_locals for owner, frames in self.frames.items() if frames}
        scopes[-1], names, rows = vars(sys.modules["__main__"]), dict[int, int](), dict[int, int]()
        values = [
            scopes[owner].get(name, NONE) if owner in scopes else NONE for owner, name in self.variables
        ]
        # One object may have several names, so a glance does not serve once any of them has moved.
        moved = (pair for pair in zip(values, self.seen) if pair[0] is not pair[1])  # noqa: B905
        is_whole = is_whole or any(
            type(each) not in PLAIN_TYPES and each is not NONE for pair in moved for each in pair
        )
        for number, value in enumerate(values):
            is_plain = value is NONE or type(value) in PLAIN_TYPES
            other = number if is_plain or type(value) is tuple else names.setdefault(id(value), number)
            if value is self.seen[number] and (is_plain or not is_whole):
                continue
            self.seen[number] = value
            if is_plain:
                self.show(number, "" if value is NONE else encoded(value))
            elif other != number:
                self.show(number, f'{{"=":{other}}}')
            else:
                self.show(number, self.with_shared_rows(number, value, rows))

    def with_shared_rows(self, number: int, value: Any, rows: "dict[int, int]") -> str:
        if (mark := fingerprint(value)) is None or mark != self.bodies[number][0]:
            self.bodies[number] = mark, text_of(value)
        text = self.bodies[number][1]
        if type(value) is not list or not value or type(value[0]) is not list:
            return text
        own = dict.fromkeys((id(row) for row in value if type(row) is list), number)
        is_repeated = len(own) < len(value) and len(own) < sum(type(row) is list for row in value)
        sharer = number if is_repeated else min(map(rows.__getitem__, own.keys() & rows.keys()), default=None)
        rows.update({**own, **rows} if sharer is not None else own)
        return text if sharer is None else f'{{"&":[{sharer},{text}]}}'

    def show(self, number: int, text: str) -> None:
        if text != (old := self.shown[number]):
            head = common_start(old, text) if len(text) > SHORTEST_TAIL else 0
            tail = common_start(old[head:][::-1], text[head:][::-1]) if len(text) > SHORTEST_TAIL else 0
            log.append(f"={number} {head} {tail} {text[head : len(text) - tail]}\n")
            self.shown[number] = text


recording = Recording()
offer(on=recording.on, at=recording.at, call=recording.enter, leave=recording.leave, thrown=recording.thrown)
atexit.register(recording.finish)
sys.excepthook = recording.uncaught
# The probes need a few frames beyond the program's own.
set_limit = sys.setrecursionlimit
vars(sys)["setrecursionlimit"] = lambda limit: set_limit(min(limit + SPARE_FRAMES, 2**31 - 1))
sys.setrecursionlimit(1000)
