"""Writes an evaluation into its skill repository. Each function raises OSError if it cannot."""

import errno
from pathlib import Path

from goalgraph.domain.decoding import unicode_encoding
from goalgraph.domain.evals import layout
from goalgraph.domain.evals.contract import Evaluation
from goalgraph.domain.evals.report import log_entry, report
from goalgraph.storage.confinement import confined
from goalgraph.storage.files import write_atomically


def write_report(root: Path, evaluation: Evaluation) -> None:
    path = confined(root, layout.report_path(evaluation.today))
    write_atomically(path, report(evaluation).encode())


def append_to_log(root: Path, evaluation: Evaluation) -> None:
    """One appending write, since other skills write to the log and share no lock with us."""
    path = confined(root, layout.log_path(evaluation.today))
    path.parent.mkdir(parents=True, exist_ok=True)
    existed = path.exists()
    if existed and not path.is_file():
        raise OSError(errno.EINVAL, "it is not a regular file")
    with path.open("a+b", buffering=0) as log:
        log.seek(0)
        entry = ("\n" if existed else "") + log_entry(evaluation)
        log.write(_in_the_style_of(log.read(1024), entry))


def _in_the_style_of(head: bytes, text: str) -> bytes:
    """Encoded as the file is, with its line ends and without a second byte order mark."""
    encoding = unicode_encoding(head).removesuffix("-sig")
    if encoding in ("utf-16", "utf-32"):
        encoding += "-le" if head.startswith(b"\xff") else "-be"
    return (text.replace("\n", "\r\n") if "\r\n".encode(encoding) in head else text).encode(
        encoding
    )
