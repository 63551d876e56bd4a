"""Find a board that a program fails on, shrink it, and tell why it fails."""
