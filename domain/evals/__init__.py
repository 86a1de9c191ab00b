"""Skill evals: an agent's outputs, held to a manifest of assertions."""
