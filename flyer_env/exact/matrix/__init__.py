"""Equilibria of one zero-sum matrix game."""
