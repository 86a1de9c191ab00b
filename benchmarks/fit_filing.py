"""Fits the weights with which the local judge ranks a wiki's folders, and writes them.

python benchmarks/fit_filing.py DATA_FOLDER

It learns from the wikis' own pages, each taken out in turn, and never sees the benchmark's cases.
"""

import argparse
import json
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from goalgraph.domain.filing import paths
from goalgraph.domain.filing.profile import Profile
from goalgraph.domain.filing.reader import Reader
from goalgraph.domain.filing.wiki import Index
from goalgraph.domain.settings import Settings
from goalgraph.judges.filing import Case
from goalgraph.judges.local.filing.survey import Survey
from goalgraph.judges.local.models import Models
from goalgraph.sources.wiki.folder import FolderWiki
from goalgraph.storage.wiki_index import WikiIndex
from goalgraph.storage.workspace import Workspace

WEIGHTS_FILE = Path(__file__).parents[1] / "judges/local/filing/data/weights.json"
FOLDS = 8
MOST_PAGES_A_FOLD = 30
YOUNG_PAGES, YOUNG_CHARS = 3, 600
SHRINKAGE = 0.005
NEWTON_STEPS = 25


@dataclass(frozen=True)
class Example:
    features: dict[str, np.ndarray]
    home: int


@dataclass(frozen=True)
class Part:
    """Some of a wiki's pages, as a source with nothing but an index."""

    kept: Index

    def index(self) -> Index:
        return self.kept


def wikis(data: Path) -> list[Path]:
    cases = sorted((data / "wikis").glob("*.cases.jsonl"))
    return [file.with_name(file.name.removesuffix(".cases.jsonl")) for file in cases]


def examples(folder: Path, cache: WikiIndex) -> Iterator[Example]:
    """From the wiki as it is, and from a young copy that has a few short pages in each folder."""
    settings = Settings.from_environment()
    models = Models(settings.model_dir, settings.cache_dir)
    wiki = FolderWiki.open(str(folder), cache)
    index = wiki.index()
    leaves = sorted(index.pages.keys() - index.folders)
    random.Random(0).shuffle(leaves)
    short = {p: Profile.of(wiki.read(p)[:YOUNG_CHARS], paths.last_name(p)) for p in leaves}
    for fold in range(FOLDS):
        out = leaves[fold::FOLDS][:MOST_PAGES_A_FOLD]
        grown = {path: page for path, page in index.pages.items() if path not in out}
        young, sizes = {}, Counter[str]()
        for path in (path for path in leaves if path in grown):
            sizes[paths.parent(path)] += 1
            if sizes[paths.parent(path)] <= YOUNG_PAGES:
                young[path] = short[path]
        for pages, chars in ((grown, None), (young, YOUNG_CHARS)):
            source = Part(replace(index, pages=pages))
            for path in (path for path in out if sizes[paths.parent(path)]):
                fit = Survey(Case(wiki.read(path)[:chars], Reader(source), cache), models).fit
                yield Example(dict(fit.features), fit.atlas.place[paths.parent(path)])


def fit_weights(by_wiki: Sequence[Sequence[Example]]) -> dict[str, float]:
    """A softmax over each wiki's folders, by Newton's method. Each wiki counts the same."""
    names = list(by_wiki[0][0].features)
    tables = [
        (np.array([[e.features[name] for name in names] for e in found]), [e.home for e in found])
        for found in by_wiki
    ]
    weights = np.zeros(len(names))
    for _ in range(NEWTON_STEPS):
        slope = -SHRINKAGE * len(tables) * weights
        curvature = SHRINKAGE * len(tables) * np.eye(len(names))
        for table, homes in tables:  # example, feature, folder
            odds = np.exp(weights @ table)
            chances = odds / odds.sum(axis=1, keepdims=True)
            spread = table - np.einsum("eif,ef->ei", table, chances)[:, :, None]
            slope += spread[np.arange(len(homes)), :, homes].mean(axis=0)
            curvature += np.einsum("eif,ejf,ef->ij", spread, spread, chances) / len(homes)
        step = np.linalg.solve(curvature, slope)
        weights += step / max(1, np.abs(step).max())
    return {name: round(float(weight), 2) for name, weight in zip(names, weights, strict=True)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    with TemporaryDirectory() as scratch:
        cache = WikiIndex(Workspace(Path(scratch)))
        found = [list(examples(wiki, cache)) for wiki in wikis(parser.parse_args().data)]
    WEIGHTS_FILE.write_text(json.dumps(fit_weights(found), indent=2) + "\n")
    print(WEIGHTS_FILE.read_text())


if __name__ == "__main__":
    main()
