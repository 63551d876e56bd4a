"""The best group in a patch that holds several colours, in time linear in the patch. Compiled by numba.

A lake is a largest set of side-connected rainbows. It belongs to a group of each colour on its shore, so to
flood each group would visit it once for each colour. Here it is flooded once, and a union-find joins the
coloured blocks: to their neighbours of the same colour, and to those across a lake.
"""

from typing import NamedTuple

from gridcoach.puzzles.shark.engines.blocks import RAINBOW
from gridcoach.puzzles.shark.engines.compiling import Int, U, Words, compiled, inlined
from gridcoach.puzzles.shark.engines.planes import Rank, block_at, neighbours, row_of


class Forest(NamedTuple):
    """Room for the union-find, by cell. Between calls, `block` and `landing` are all zero."""

    block: Words
    parent: Words
    size: Words
    rainbows: Words
    # The cells of the lake in hand, and for each colour the first cell on its shore.
    lake: Words
    landing: Words


@compiled
def best_in_patch(blocks: Words, side: int, patch: Words, forest: Forest) -> Rank:
    block = forest.block
    for cell in patch:
        block[U(cell)] = block_at(blocks, Int(cell))
        forest.parent[U(cell)], forest.size[U(cell)], forest.rainbows[U(cell)] = cell, 1, 0
    for cell in patch:
        if block[U(cell)] == RAINBOW:
            _cross_lake(forest, side, cell)
        elif block[U(cell)]:
            for near in neighbours(cell, side)[:2]:
                if block[U(near)] == block[U(cell)]:
                    _unite(forest, side, cell, near)
    best = (0, 0, 0, 0)
    for cell in patch:
        if block[U(cell)] and forest.parent[U(cell)] == cell:
            rainbows = Int(forest.rainbows[U(cell)])
            rank = (forest.size[U(cell)] + rainbows, rainbows, row_of(cell, side), Int(cell))
            best = rank if rank > best else best
        block[U(cell)] = 0
    return best


@compiled
def _cross_lake(forest: Forest, side: int, start: int) -> None:
    """Drain the lake from `forest.block`, and count its rainbows once for each colour on its shore."""
    block, lake, landing = forest.block, forest.lake, forest.landing
    lake[0], block[U(start)] = start, 0
    size, index = 1, 0
    while index < size:
        for near in neighbours(lake[U(index)], side):
            colour = block[U(near)]
            if colour == RAINBOW:
                lake[U(size)], block[U(near)] = near, 0
                size += 1
            elif colour and landing[U(colour)]:
                _unite(forest, side, landing[U(colour)], near)
            elif colour:
                landing[U(colour)] = near
        index += 1
    for cell in lake[:size]:
        for near in neighbours(cell, side):
            if landing[U(block[U(near)])]:
                landing[U(block[U(near)])] = 0
                forest.rainbows[U(_root(forest.parent, near))] += size


@compiled
def _unite(forest: Forest, side: int, one: int, other: int) -> None:
    """The root of a group is its anchor."""
    root, child = _root(forest.parent, one), _root(forest.parent, other)
    if root != child:
        if (row_of(child, side), child) < (row_of(root, side), root):
            root, child = child, root
        forest.parent[U(child)] = root
        forest.size[U(root)] += forest.size[U(child)]
        forest.rainbows[U(root)] += forest.rainbows[U(child)]


@inlined
def _root(parent: Words, cell: int) -> int:
    while parent[U(cell)] != cell:
        parent[U(cell)] = parent[U(parent[U(cell)])]
        cell = parent[U(cell)]
    return cell
