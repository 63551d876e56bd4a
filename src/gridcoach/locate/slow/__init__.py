"""Copies of a program that show where its time goes, and how often its loops go round."""
