"""The practice page: a local server that watches a folder, and judges what is saved in it."""
