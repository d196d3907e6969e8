"""Agents and games in formats that other programs read."""
