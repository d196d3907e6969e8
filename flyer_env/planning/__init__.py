"""Agents that play games out in an arena before they choose."""
