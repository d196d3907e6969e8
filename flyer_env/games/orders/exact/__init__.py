"""Exact values for scenarios with far too many states to list, by backward induction over arrays."""
