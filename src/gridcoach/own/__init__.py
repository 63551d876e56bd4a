"""A learner's own problem: its tests, its reference program, and the format or generator of its inputs."""
