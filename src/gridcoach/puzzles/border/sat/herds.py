"""Which animals live together, and which live side by side."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from gridcoach.puzzles.border.sat.terrain import Terrain
from gridcoach.puzzles.border.sat.work import Meter

# Animals of one species that live near each other. A herd has the number of the cell of one of them.
Herd = int
# For each two herds, how much border they share.
Contacts = dict[Herd, dict[Herd, float]]


def nearest_animals(
    terrain: Terrain, window: Sequence[int], animals: list[int], random: Random, meter: Meter
) -> dict[int, int]:
    """For each cell of the window, the cell of an animal that is as near to it as any."""
    meter.charge(len(window))
    queue = random.sample(animals, len(animals))
    nearest, unreached = {animal: animal for animal in animals}, set(window).difference(animals)
    for cell in queue:
        for step in terrain.steps:
            if (neighbour := cell + step) in unreached:
                unreached.remove(neighbour)
                nearest[neighbour] = nearest[cell]
                queue.append(neighbour)
    return nearest


def find_herds(
    terrain: Terrain, animals: list[int], reach: float, random: Random, meter: Meter
) -> dict[int, Herd]:
    """Lay squares `reach` cells wide over the board. A herd spreads to each next one with its species."""
    down, across = random.random(), random.random()
    dwellers = defaultdict(list)
    for cell in meter.each(animals, 1):
        row, column = divmod(cell, terrain.width)
        dwellers[int(row / reach + down), int(column / reach + across), terrain.content[cell]].append(cell)
    herd_of: dict[int, Herd] = {}
    while dwellers:
        first, members = dwellers.popitem()
        queue = [first]
        for row, column, species in queue:
            meter.charge(2)
            for y in (row - 1, row, row + 1):
                for x in (column - 1, column, column + 1):
                    if (y, x, species) in dwellers:
                        members += dwellers.pop((y, x, species))
                        queue.append((y, x, species))
        herd_of |= dict.fromkeys(members, members[0])
    return herd_of


def find_contacts(
    terrain: Terrain, nearest: dict[int, int], herd_of: dict[int, Herd], meter: Meter
) -> Contacts:
    """Border counts for less the further apart its two animals are, as more may lie between them."""
    contacts: Contacts = {herd: defaultdict(float) for herd in herd_of.values()}
    width = terrain.width
    for cell in meter.each(list(nearest), 1):
        one = nearest[cell]
        for other in (nearest.get(cell + 1, one), nearest.get(cell + width, one)):
            if herd_of[one] != herd_of[other]:
                weight = 1 / (abs(one // width - other // width) + abs(one % width - other % width))
                contacts[herd_of[one]][herd_of[other]] += weight
                contacts[herd_of[other]][herd_of[one]] += weight
    return contacts
