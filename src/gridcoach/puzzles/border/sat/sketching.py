"""Guesses at the finished picture, for the solver to start from.

The regions of a fence form a tree: each touches only its parent and its children, and they lie on the other
side. A sketch guesses that tree. It gives each empty cell to the nearest animal, gathers animals into herds,
and takes the herds that share the most border for parent and child.
"""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from math import sqrt
from random import Random

from gridcoach.puzzles.border.sat.herds import Contacts, Herd, find_contacts, find_herds, nearest_animals
from gridcoach.puzzles.border.sat.terrain import EMPTY, SEA, Sides, Terrain
from gridcoach.puzzles.border.sat.work import Meter


@dataclass
class Sketch:
    """A side and a species for each cell. It may break any rule."""

    sides: Sides
    species: list[int]


@dataclass(frozen=True)
class Style:
    """The choices that a sketch makes. The defaults are the best guess."""

    reach: float = 1.5
    """How far apart the animals of one herd may be, in units of the usual gap between animals."""
    noise: float = 0
    """The share of a contact that chance may add to it."""
    lean: float = 0
    """Extra votes for the herd with the most border to be on side 0, or if negative, on side 1."""

    @classmethod
    def at_random(cls, random: Random, lean: float = 0) -> "Style":
        return cls(reach=random.uniform(1, 2), noise=1, lean=lean)


def sketch_window(
    terrain: Terrain, window: Sequence[int], sketch: Sketch, style: Style, random: Random, meter: Meter
) -> int:
    """Draw over the window's part of `sketch`. Return the side of the herd with the most border."""
    animals = [cell for cell in window if terrain.content[cell] != EMPTY]
    if not animals:
        return 0
    nearest = nearest_animals(terrain, window, animals, random, meter)
    herd_of = find_herds(terrain, animals, style.reach * sqrt(len(window) / len(animals)), random, meter)
    contacts = find_contacts(terrain, nearest, herd_of, meter)
    side_of = _sides_by_tree(terrain, contacts, style, random, meter)
    herd_at = {cell: herd_of[nearest[cell]] for cell in meter.each(window, 1)}
    root_side = int(_votes(terrain, herd_at, side_of, sketch) + style.lean < 0)
    for cell, herd in herd_at.items():
        sketch.sides[cell], sketch.species[cell] = side_of[herd] ^ root_side, terrain.content[herd]
    _part_strangers(terrain, herd_at, _partners(contacts, side_of), sketch, meter)
    return root_side


def _sides_by_tree(
    terrain: Terrain, contacts: Contacts, style: Style, random: Random, meter: Meter
) -> dict[Herd, int]:
    """Prim's algorithm. A child is on the other side from its parent, unless the two are of one species."""
    side_of: dict[Herd, int] = {}
    offers = [(0.0, max(contacts, key=lambda herd: sum(contacts[herd].values())), 0)]
    while offers:
        _, herd, side = heapq.heappop(offers)
        if herd not in side_of:
            side_of[herd] = side
            meter.charge(len(contacts[herd]))
            for child, contact in contacts[herd].items():
                weight = contact * (1 + style.noise * random.random())
                is_stranger = terrain.content[child] != terrain.content[herd]
                heapq.heappush(offers, (-weight, child, side ^ is_stranger))
    return side_of


def _votes(terrain: Terrain, herd_at: dict[int, Herd], side_of: dict[Herd, int], sketch: Sketch) -> int:
    """By how many votes these sides beat their opposites.

    A herd should carry on the side that its species has beyond the window. Where that says nothing, it
    should have the side of the sea that it touches.
    """
    votes, shores = 0, set()
    for cell, step in product(terrain.surroundings(herd_at), terrain.steps):
        if herd := herd_at.get(cell + step):
            if terrain.content[cell] == SEA:
                shores.add((herd, terrain.sea_side(cell)))
            elif sketch.species[cell] == terrain.content[herd]:
                votes += 1 if sketch.sides[cell] == side_of[herd] else -1
    return votes or sum(1 if side == side_of[herd] else -1 for herd, side in shores)


def _partners(contacts: Contacts, side_of: dict[Herd, int]) -> dict[Herd, Herd]:
    """For each herd that meets the other side, the herd there with which it shares the most border."""
    return {
        herd: max(opposite, key=near.__getitem__)
        for herd, near in contacts.items()
        if (opposite := [other for other in near if side_of[other] != side_of[herd]])
    }


def _part_strangers(
    terrain: Terrain, herd_at: dict[int, Herd], partners: dict[Herd, Herd], sketch: Sketch, meter: Meter
) -> None:
    """Where two species meet on one side, run a strip of a partner between them."""
    sides, species, content = sketch.sides, sketch.species, terrain.content
    free = [cell for cell, herd in herd_at.items() if content[cell] == EMPTY and herd in partners]
    for cell in meter.each(free, 1):
        for step in terrain.ring:
            other = cell + step
            if species[other] != species[cell] and sides[other] == sides[cell] and other in herd_at:
                sides[cell], species[cell] = 1 - sides[cell], content[partners[herd_at[cell]]]
                break
