"""Arguments in, text out: the only code that prints or exits."""

import gc

# Loading modules, and building clauses or boards, makes many objects and few cycles. To collect after every
# 700, as Python would, takes a tenth of a short command's time.
gc.set_threshold(100_000)
