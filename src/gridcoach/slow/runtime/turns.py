"""Runs before a counting Python program. `slow/turns.py` describes its two files."""

import builtins

with open("gridcoach.most") as job:
    watched, most = map(int, job.read().split())
turns, logged = [0] * 4096, [0] * 4096


def enter(loop: int) -> None:
    turns[loop] = 0


def turn(loop: int) -> None:
    count = turns[loop] = turns[loop] + 1
    if count >= 2 * logged[loop]:
        logged[loop] = count
        with open("gridcoach.turns", "ab") as log:
            log.write(b"%d %d\n" % (loop, count))
        if loop == watched and count >= most:
            raise SystemExit(1)


vars(builtins).update(_gridcoach_enter=enter, _gridcoach_turn=turn)
