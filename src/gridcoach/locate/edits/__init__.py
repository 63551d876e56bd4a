"""Rank lines by experiment: make every small edit of a program, and see which failing boards each mends."""
