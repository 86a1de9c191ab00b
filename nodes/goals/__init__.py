"""The steps of the goal operations."""
