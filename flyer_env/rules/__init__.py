"""The dice rules that the games share. Each runs as plain Python, gives exact odds, and compiles."""
