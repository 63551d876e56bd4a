"""How the kernel numbers a block.

The low three bits say: empty or black, one of six buckets (see `peeling.py`), or rainbow. Further bits tell
apart the colours of a bucket.
"""

BUCKETS, BUCKET_PLANES, RAINBOW = 6, 3, 7


def number_of(colour: int) -> int:
    """The colours count from 0."""
    return 1 + colour % BUCKETS | colour // BUCKETS << BUCKET_PLANES
