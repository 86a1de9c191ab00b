"""The contracts and rules of researching a goal."""
