"""The games, one folder for each rule system."""
