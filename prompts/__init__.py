"""One Markdown reference for each judged operation: the rubric that any judge works to."""

from importlib.resources import files
from pathlib import Path

from goalgraph.domain.errors import InvalidInputError


def reference_names() -> list[str]:
    names = (file.name for file in files(__name__).iterdir())
    return sorted(name.removesuffix(".md") for name in names if name.endswith(".md"))


def load_reference(name: str, folder: Path | None = None) -> str:
    """The user's own from `folder` if there is one. It is read afresh, so edits count at once."""
    own = own_reference(name, folder) if folder else None
    return own or files(__name__).joinpath(f"{name}.md").read_text(encoding="utf-8")


def own_reference(name: str, folder: Path) -> str | None:
    path = folder / f"{name}.md"
    try:
        if not folder.is_dir():
            raise InvalidInputError(
                f"GOALGRAPH_PROMPT_DIR: {folder} is not a folder. Correct it, or unset it."
            )
        text = path.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        return None
    except OSError as error:
        fault = f"cannot be read ({error.strerror})"
    except UnicodeDecodeError:
        fault = "is not UTF-8"
    else:
        if text.strip():
            return text
        fault = "is empty"
    raise InvalidInputError(f"GOALGRAPH_PROMPT_DIR: {path} {fault}. Mend it, or remove it.")
