"""Guesses at the finished picture, for the solver to start from.

The regions of a fence form a tree: each touches only its parent and its children, and they lie on the other
side. A sketch guesses that tree, with one node for each species. It gives each empty cell to the nearest
animal, and then parts the species that may not touch by strips of those that lie between them in the tree.
"""

from collections import Counter
from random import Random

from gridcoach.puzzles.border.sat.components import Components
from gridcoach.puzzles.border.sat.terrain import EMPTY, SEA, Sides, Terrain
from gridcoach.puzzles.border.sat.work import Meter

# For each species, its ancestors from the root down, and then itself.
Tree = dict[int, tuple[int, ...]]
# For each two species, how much border they share.
Contacts = list[list[float]]


class Sketch:
    """A side and a species for each cell. Where animals crowd, it breaks the rules."""

    def __init__(self, sides: Sides, species: list[int]) -> None:
        self.sides, self.species = sides, species


def sketch(terrain: Terrain, attempt: int, random: Random, meter: Meter) -> Sketch:
    """The first attempts are the best guess with each shape of tree. Later ones vary at random."""
    shapes = (_spanning_tree, _star)
    species = _nearest_species(terrain, random, meter)
    contacts = _contacts(terrain, species, random, noise=0 if attempt < len(shapes) else 1)
    root = max(range(terrain.species_count), key=lambda candidate: sum(contacts[candidate]))
    tree = shapes[attempt % len(shapes)](contacts, root)
    _retreat_from_strangers(terrain, species, tree, meter)
    _wrap_in_parents(terrain, species, tree, meter)
    # The root may take either side. Each shape gets the choice with fewer islands, and next time the other.
    choices = [_sides_by_depth(terrain, species, tree, root_side) for root_side in (1, 0)]
    choices.sort(key=lambda sides: len(Components(terrain, sides, meter).islands))
    return Sketch(choices[attempt // len(shapes) % 2], species)


def _sides_by_depth(terrain: Terrain, species: list[int], tree: Tree, root_side: int) -> Sides:
    side_of = {one: (root_side + len(line) - 1) % 2 for one, line in tree.items()}
    sides = terrain.blank_sides()
    for cell in terrain.land:
        sides[cell] = side_of[species[cell]]
    return sides


def _nearest_species(terrain: Terrain, random: Random, meter: Meter) -> list[int]:
    meter.charge(len(terrain.land))
    species = list(terrain.content)
    queue = [cell for cell in terrain.land if species[cell] != EMPTY]
    random.shuffle(queue)
    for cell in queue:
        for step in terrain.steps:
            if species[cell + step] == EMPTY:
                species[cell + step] = species[cell]
                queue.append(cell + step)
    return species


def _contacts(terrain: Terrain, species: list[int], random: Random, noise: float) -> Contacts:
    pairs: Counter[tuple[int, int]] = Counter()
    for step in (1, terrain.width):
        pairs.update(zip(species, species[step:], strict=False))
    everyone = range(terrain.species_count)
    return [
        [(pairs[a, b] + pairs[b, a]) * (1 + noise * random.random()) if a != b else 0 for b in everyone]
        for a in everyone
    ]


def _spanning_tree(contacts: Contacts, root: int) -> Tree:
    """The tree that keeps the most contacts, by Prim's algorithm. It suits species that live in bands."""
    tree: Tree = {root: (root,)}
    while outside := [species for species in range(len(contacts)) if species not in tree]:
        _, parent, child = max((contacts[a][b], a, b) for a in tree for b in outside)
        tree[child] = (*tree[parent], child)
    return tree


def _star(contacts: Contacts, root: int) -> Tree:
    """The tree in which one species runs between all the others. It suits species that intertwine."""
    return {species: (root, species) for species in range(len(contacts))} | {root: (root,)}


def _retreat_from_strangers(terrain: Terrain, species: list[int], tree: Tree, meter: Meter) -> None:
    """Hand an empty cell to an ancestor of its species, where that brings it nearer to its neighbours."""
    everyone = range(terrain.species_count)
    retreat = [[_retreat(tree[own], tree[other]) for other in everyone] for own in everyone]
    for cell in meter.each(terrain.land, 1):
        if terrain.content[cell] == EMPTY:
            for step in terrain.ring:
                if (other := species[cell + step]) != SEA:
                    species[cell] = retreat[species[cell]][other]


def _retreat(own: tuple[int, ...], other: tuple[int, ...]) -> int:
    """The last species in the line `own` that is a child of `other`, `other` itself, or above it."""
    common = sum(mine == theirs for mine, theirs in zip(own, other, strict=False))
    return own[: common + 1][-1] if common == len(other) else own[common - 1]


def _wrap_in_parents(terrain: Terrain, species: list[int], tree: Tree, meter: Meter) -> None:
    """Where the depth in the tree still drops by two or more, give the empty neighbour to the parent."""
    layers: list[list[int]] = [[] for _ in range(terrain.species_count + 1)]
    for cell in terrain.land:
        layers[len(tree[species[cell]])].append(cell)
    for depth in range(terrain.species_count, 2, -1):
        for cell in meter.each(layers[depth], 1):
            for step in terrain.ring:
                other = cell + step
                if terrain.content[other] == EMPTY and len(tree[species[other]]) < depth - 1:
                    species[other] = tree[species[cell]][-2]
                    layers[depth - 1].append(other)
