"""A puzzle's tests and statement, for other judges."""
