"""Guesses at the finished picture, for the solver to start from."""

from collections import Counter
from random import Random

from gridcoach.puzzles.border.sat.grid import EMPTY, Grid, Sides
from gridcoach.puzzles.border.sat.knobs import K


def nearest_species(grid: Grid) -> list[int]:
    species = list(grid.content)
    queue = [cell for cell in grid.land if species[cell] != EMPTY]
    for cell in queue:
        for step in grid.steps:
            if species[cell + step] == EMPTY:
                species[cell + step] = species[cell]
                queue.append(cell + step)
    return species


def sketches(grid: Grid, random: Random):
    nearest = nearest_species(grid)
    contacts = Counter(zip(nearest, nearest[1:])) + Counter(zip(nearest, nearest[grid.width :]))
    kinds = range(grid.species_count)
    weight = [[0 if a == b else contacts[a, b] + contacts[b, a] for b in kinds] for a in kinds]
    turn = 0
    while True:
        kind = K.kinds[turn % len(K.kinds)]
        turn += 1
        background = (
            max(kinds, key=lambda a: sum(weight[a])) if turn <= len(K.kinds) else random.choice(kinds)
        )
        side_of = [int(a != background) for a in kinds]
        species = nearest
        if kind in "vb":
            for _ in range(3):
                for a in kinds:
                    side_of[a] = int(sum(w * (1 - 2 * s) for w, s in zip(weight[a], side_of)) > 0)
        if kind in "sb":
            species = [background if held == EMPTY else held for held in grid.content]
        sides = grid.blank_sides()
        flip = random.randrange(2)
        for cell in grid.land:
            sides[cell] = side_of[species[cell]] ^ flip
        yield sides, species
