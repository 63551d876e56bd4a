"""Small processes that run boards for the judge, one after another, and speak `protocol.py`.

They run outside gridcoach, under the learner's interpreter, which may be PyPy 3.9. So they import only each
other, the shims and a little of the standard library, and by relative names.
"""
