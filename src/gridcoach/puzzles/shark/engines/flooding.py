"""The portable engine's search for the best group, in time linear in what it floods.

A lake is a largest set of side-connected rainbows. It belongs to a group of each colour on its shore, so to
flood each group in full would visit it once for each colour. Here it is flooded once, and then crossed.
"""

from collections.abc import Callable, Iterable

EMPTY, BLACK, RAINBOW = "\0", "\1", "\2"

Rank = tuple[int, int, tuple[int, int]]
# A lake's rainbows, and the blocks on its shore by colour, less the colours that have crossed it.
Lake = tuple[list[int], dict[str, list[int]]]
# Goes through a list that may grow meanwhile, as `iter` does.
Walk = Callable[[list[int]], Iterable[int]]


def best_group(cells: str, height: int, seeds: list[int], walk: Walk) -> tuple[list[int], int]:
    """The best of the groups that hold a seed, and the number of cells that were flooded to find it."""
    lakes: dict[int, Lake] = {}
    done: set[int] = set()
    best: list[list[int]] = []
    best_rank: Rank = (0, 0, (0, 0))
    for seed in walk(seeds):
        if seed in done:
            continue
        colour = cells[seed]
        if colour == RAINBOW:
            # Peeling may leave only a group's rainbows, so look round them for its colour.
            lake, shore = lakes.get(seed) or _flood_lake(cells, height, seed, lakes, walk)
            done.update(lake)
            seeds += [blocks[0] for blocks in shore.values()]
            continue
        coloured, rainbows = [seed], 0
        parts = [coloured]
        done.add(seed)
        for at in walk(coloured):
            for near in (at - 1, at + 1, at - height, at + height):
                block = cells[near]
                if block == colour:
                    if near not in done:
                        done.add(near)
                        coloured.append(near)
                elif block == RAINBOW:
                    lake, shore = lakes.get(near) or _flood_lake(cells, height, near, lakes, walk)
                    if colour in shore:
                        parts.append(lake)
                        rainbows += len(lake)
                        for across in shore.pop(colour):
                            if across not in done:
                                done.add(across)
                                coloured.append(across)
        if (len(coloured) + rainbows, rainbows) >= best_rank[:2]:
            anchor = min([(at % height, at) for at in walk(coloured)])
            if (rank := (len(coloured) + rainbows, rainbows, anchor)) > best_rank:
                best, best_rank = parts, rank
    return [at for part in best for at in part], len(done) + len(lakes)


def _flood_lake(cells: str, height: int, first: int, lakes: dict[int, Lake], walk: Walk) -> Lake:
    """Find the lake round a rainbow, and enter it in `lakes` under each of its cells."""
    rainbows = [first]
    shore: dict[str, list[int]] = {}
    lake = lakes[first] = rainbows, shore
    for at in walk(rainbows):
        for near in (at - 1, at + 1, at - height, at + height):
            block = cells[near]
            if block > RAINBOW:
                shore.setdefault(block, []).append(near)
            elif block == RAINBOW and near not in lakes:
                lakes[near] = lake
                rainbows.append(near)
    return lake
