"""Turns a request to revise a goal into its event, or raises InvalidInputError."""
