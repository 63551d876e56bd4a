"""The border puzzle as an answer set program: a directed path, kept in one piece by reachability."""

import time
from collections.abc import Sequence

import clingo

Corner = tuple[int, int]

PROGRAM = """
corner((0..n, 0..n)).
cell((0..n-1, 0..n-1)).
segment((Y,X), (Y+1,X)) :- corner((Y,X)), Y < n.
segment((Y,X), (Y,X+1)) :- corner((Y,X)), X < n.
adjacent(U,V) :- segment(U,V).
adjacent(V,U) :- segment(U,V).

{ step(U,V) : adjacent(U,V) } 1 :- corner(U), U != (n,n).
:- corner(V), 2 { step(U,V) : adjacent(U,V) }.
:- step(_, (0,0)).

reached((0,0)).
reached(V) :- reached(U), step(U,V).
:- not reached((n,n)).
:- step(U,_), not reached(U).
:- reached(U), U != (n,n), not step(U,_).

fenced(U,V) :- segment(U,V), step(U,V).
fenced(U,V) :- segment(U,V), step(V,U).
open((Y,X), (Y+1,X)) :- cell((Y,X)), Y < n-1, not fenced((Y+1,X), (Y+1,X+1)).
open((Y,X), (Y,X+1)) :- cell((Y,X)), X < n-1, not fenced((Y,X+1), (Y+1,X+1)).

species(S) :- animal(_,S).
1 { owner(C,S) : species(S) } 1 :- cell(C), species(_).
:- animal(C,S), not owner(C,S).
:- open(C,D), owner(C,S), not owner(D,S).
:- open(C,D), owner(D,S), not owner(C,S).

#show step/2.
"""


def find_fence(rows: Sequence[str], seconds: float) -> tuple[Corner, ...] | None:
    """The corners of a fence, or None if there is none. Raises `TimeoutError` after `seconds` of CPU time."""
    deadline = time.process_time() + seconds
    animals = "".join(
        f"animal(({y},{x}),{ord(animal)})."
        for y, row in enumerate(rows)
        for x, animal in enumerate(row)
        if animal != "."
    )
    control = clingo.Control(["--const", f"n={len(rows)}", "--warn=none"])
    control.add("base", [], PROGRAM + animals)
    control.ground([("base", [])])

    successor: dict[Corner, Corner] = {}

    def keep_steps(model: clingo.Model) -> None:
        for step in model.symbols(shown=True):
            tail, head = map(_corner, step.arguments)
            successor[tail] = head

    with control.solve(on_model=keep_steps, async_=True) as search:
        while not search.wait(0.1):
            if time.process_time() > deadline:
                raise TimeoutError
        if search.get().unsatisfiable:
            return None
    fence = [(0, 0)]
    while fence[-1] in successor:
        fence.append(successor[fence[-1]])
    return tuple(fence)


def _corner(pair: clingo.Symbol) -> Corner:
    row, column = pair.arguments
    return row.number, column.number
