"""What every puzzle and command shares. Imports nothing else of ours."""
