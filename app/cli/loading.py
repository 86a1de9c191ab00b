"""Imports, made quicker."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def importing() -> Iterator[None]:
    """Modules live until exit. Searching them for garbage would add half a second to a run."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
