"""The word lists of data/words.toml."""

from functools import cache

from goalgraph.domain.phrases import load_data


@cache
def listed(name: str) -> frozenset[str]:
    return frozenset(load_data("goalgraph.judges.next_steps", "words")[name].split())


def criterion_frame(name: str, language: str) -> str:
    return str(load_data("goalgraph.judges.next_steps", "words")["frames"][language][name])
