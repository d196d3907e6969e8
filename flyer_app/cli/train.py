"""`flyer train`."""


def train() -> None:
    """Train an agent."""
