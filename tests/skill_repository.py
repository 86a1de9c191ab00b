"""A small skill repository, for the tests of skill evals."""

import json
from dataclasses import dataclass
from pathlib import Path

from goalgraph import GoalGraph

TODAY = "2026-03-10"
MANIFEST = "skills/skill-evals/evals.json"
OUTPUT = "articles/digest-2026-03-09.md"
REPORT = f"articles/skill-evals-{TODAY}.md"
LOG = f"memory/logs/{TODAY}.md"


def entry(**fields):
    return {
        "output_pattern": "articles/digest-*.md",
        "min_words": 3,
        "required_patterns": ["Digest|Summary"],
        "forbidden_patterns": [r"\[TODO\]"],
    } | fields


@dataclass
class Repository:
    """Starts with one skill, `digest`, which passes."""

    root: Path

    def __post_init__(self):
        self.write(OUTPUT, "# Digest\n\nIt cost $12.50 today.\n")
        self.manifest(digest=entry())

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        text = content if isinstance(content, str | bytes) else json.dumps(content)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    def read(self, name):
        return (self.root / name).read_text(encoding="utf-8")

    def manifest(self, **skills):
        self.write(MANIFEST, {"skills": skills})

    def notifier(self, script='printf "%s:%s" "$#" "$1" > sent'):
        self.write("notify", f"#!/bin/sh\n{script}\n").chmod(0o755)

    def request(self, **fields):
        given = {"root": str(self.root), "today": TODAY} | fields
        return {"operation": "skill_evals", "input": given}

    def run(self, **fields):
        return GoalGraph().invoke(self.request(**fields))

    def check(self, **fields):
        """The result of an entry with these fields, which must leave its neighbour alone."""
        self.write("other/fine.md", "A Summary in words.")
        self.manifest(digest=entry(**fields), other=entry(output_pattern="other/fine.md"))
        result, neighbour = self.run(dry_run=True)["results"]
        assert neighbour["status"] == "PASS"
        return result

    def files(self):
        return {path: path.read_bytes() for path in self.root.rglob("*") if path.is_file()}
