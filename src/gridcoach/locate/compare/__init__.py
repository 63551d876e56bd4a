"""Find the first value in which a run differs from the rules', a reference's or a mended copy's."""
