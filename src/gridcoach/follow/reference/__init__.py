"""Find where a program parts from a reference program, knowing nothing of the problem."""
