"""shark, BOJ 21609: a block game of groups, gravity and turns."""
