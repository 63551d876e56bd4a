"""border, BOJ 17500: a fence from corner to corner that keeps the species apart."""
