"""The steps of the five goal operations."""
