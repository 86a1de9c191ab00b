"""Copies a tree of Markdown into a data folder, less 60 pages that become its filing cases.

python benchmarks/wiki_cases.py TREE DATA_FOLDER/wikis/NAME
"""

import json
import random
import sys
from collections import Counter
from pathlib import Path

from goalgraph.domain.filing import paths
from goalgraph.sources.wiki.tree import FOLDER_PAGES

CASES = 60
LEAST_CHARS = 300


def main(tree: Path, wiki: Path) -> None:
    files = sorted(file.relative_to(tree) for file in tree.rglob("*.md*") if file.is_file())
    random.Random(0).shuffle(files)
    left, cases = Counter(file.parent for file in files), []
    for file in files:
        body = (tree / file).read_text("utf-8", errors="replace")
        is_folder_page = file.stem.lower() in FOLDER_PAGES or (tree / file.with_suffix("")).is_dir()
        can_go = not is_folder_page and len(body) >= LEAST_CHARS and left[file.parent] > 1
        if can_go and len(cases) < CASES:
            left[file.parent] -= 1
            cases.append(json.dumps({"body": body, "home": paths.joined(file.parts[:-1])}))
        else:
            (wiki / file).parent.mkdir(parents=True, exist_ok=True)
            (wiki / file).with_suffix(".md").write_text(body, "utf-8")
    wiki.with_name(f"{wiki.name}.cases.jsonl").write_text("\n".join(cases) + "\n")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
