"""The idea that both engines share: rule out small groups before flooding any.

Mark one colour's blocks and the rainbows with a bit each. Peeling clears every bit that has fewer than two
marked neighbours, so it eats each group from its loose ends, everywhere at once, in a few wide operations.
A group that is gone after a few peelings was small, so only what remains needs a flood. Such a set of bits
is a bucket. Where there are more colours than buckets, colours share a bucket, which only makes more remain.
"""

# A group is erased only if it is a tree of small radius, and a grid has little room for such a tree.
# The tests prove each bound with a SAT solver.
LARGEST_ERASED = (1, 2, 6, 14)
"""The most blocks that a group can have if 0, 1, 2 or 3 peelings erase it. At 0, only lone bits go."""


def depth_for(size: int) -> int:
    """The most peelings that a group of this size is sure to survive."""
    depth = len(LARGEST_ERASED) - 1
    while depth > 0 and LARGEST_ERASED[depth] >= size:
        depth -= 1
    return depth
