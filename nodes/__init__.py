"""The graph's state and its steps."""
