"""One Markdown reference for each judged operation: the rubric that any judge works to."""

from functools import cache
from importlib.resources import files


@cache
def load_reference(operation: str) -> str:
    return files(__name__).joinpath(f"{operation}.md").read_text(encoding="utf-8")
