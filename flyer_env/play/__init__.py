"""Agents at play: one episode, a match, an agent's grade, and advice on an opening."""
