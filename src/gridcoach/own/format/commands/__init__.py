"""Lines that have one of several layouts, or that hold words, groups, or values with a history."""
