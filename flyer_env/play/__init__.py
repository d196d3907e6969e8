"""Agents at play: one episode, a match, masked picks, and advice on an opening."""
