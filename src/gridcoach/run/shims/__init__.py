"""Code that runs inside a learner's program. The Python here imports nothing of gridcoach, and suits 3.9."""
