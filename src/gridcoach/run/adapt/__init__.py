"""Make a working copy of a source as learners really save it, so that its logic can be judged.

A file that the program opens is always redirected, by the code in `shims/`: it must never touch the path
that it names. The rest is mended only when the judge is not strict. Either way, a note names the habit.
"""
