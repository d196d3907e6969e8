"""Gymnasium and PettingZoo environments for any game."""
