"""Setting up a game without writing a scenario: a mission, and each force as a list of lines."""
