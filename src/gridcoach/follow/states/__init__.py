"""Read what a program's variables held as states of the game, and find where they leave the right ones."""
