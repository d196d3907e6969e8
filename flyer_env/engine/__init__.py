"""What the games on a table run on: plain typed functions over flat records, as ordinary Python or compiled.

docs/architecture.md says which parts of Python a rule may use.
"""
