"""Reads an aeon-style repository of scheduled agent skills."""

from goalgraph.sources.skills.repository import SkillRepository

__all__ = ["SkillRepository"]
