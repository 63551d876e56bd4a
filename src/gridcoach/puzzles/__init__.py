"""One folder for each puzzle. A puzzle imports `core` alone."""
