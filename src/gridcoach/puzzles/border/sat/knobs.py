"""Settings of the searches."""


class K:
    mend, relax, exact = "glucose41", "cadical195", "cadical195"
    loose, kinds, seed, rounds, carves, order, wconf = 0.5, "vs", 0, 2, 2, 1, 500
    radii = (2, 3, 4, 6)
    verbose = False

    @staticmethod
    def log(*a):
        if K.verbose:
            print(*a)
