"""The digest gate: key terms that are not in a body show that another document was judged.

The rule and the printed lines are those of GROWI's reconcile-digests script.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from pydantic import BaseModel

from goalgraph.domain.filing.totals import Name, percent
from goalgraph.domain.text import one_line

MOST_MISSING_SHOWN = 6

_JOINTS = re.compile("[/()（）・]")
_IGNORED = re.compile(r"[\s\ufeff（）()・,、。-]")


class Claim(BaseModel):
    """A digest as the script takes it, with the id of the body that it is said to describe."""

    id: Name
    key_terms: list[str] | None = None


@dataclass(frozen=True)
class Check:
    atoms: int
    missing: list[str]

    @property
    def hits(self) -> int:
        return self.atoms - len(self.missing)

    @property
    def ratio(self) -> float:
        return self.hits / self.atoms if self.atoms else 0.0

    def passes(self, threshold: float = 1.0) -> bool:
        return self.ratio >= threshold


def atoms_of(term: str) -> list[str]:
    """The parts of a term that are long enough to prove something."""
    parts = (part.strip() for part in _JOINTS.split(term))
    # Two UTF-16 units, as JavaScript counts: one emoji is enough.
    return [part for part in parts if _plain(part) and (len(part) > 1 or part > "\uffff")]


def check(key_terms: Iterable[str], body: str) -> Check:
    atoms = [atom for term in key_terms for atom in atoms_of(term)]
    text = _plain(body)
    return Check(len(atoms), [atom for atom in atoms if _plain(atom) not in text])


def _plain(text: str) -> str:
    return _IGNORED.sub("", text.lower())


def reconciliation(
    errors: Iterable[tuple[str, str]], checks: Iterable[tuple[str, Check]], threshold: float
) -> tuple[list[str], bool]:
    """The lines to print, worst first, and whether every document passed."""
    lines, failed = [], []
    for name, error in errors:
        lines.append(f"ERROR  {one_line(name)}: {one_line(error)}")
        failed.append(name)
    for name, found in sorted(checks, key=lambda pair: pair[1].ratio):
        figures = f"{one_line(name)}  {found.hits}/{found.atoms} ({percent(found.ratio)})"
        if found.passes(threshold):
            lines.append(f"PASS  {figures}")
        else:
            missing = ", ".join(map(one_line, found.missing[:MOST_MISSING_SHOWN]))
            lines.append(f"FAIL  {figures}  missing: {missing}")
            failed.append(name)
    total = len(lines)
    tally = f"{total - len(failed)} pass, {len(failed)} suspected body swap"
    lines += ["", f"reconciled {total} documents; {tally}"]
    if not failed:
        return [*lines, "every digest matches its body: safe to aggregate"], True
    heading = "quarantine (judge each of these again alone, then reconcile once more):"
    return [*lines, heading, f"  {' '.join(map(one_line, failed))}"], False
