"""Every name on a page, with its shorter forms. Which of them are options is decided later."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

from goalgraph.domain.goals.claims import Option
from goalgraph.domain.goals.names import name_key
from goalgraph.judges.layout import width
from goalgraph.judges.local.claims.cues import HAS_CJK, cue
from goalgraph.judges.local.claims.declared import declared_entries
from goalgraph.judges.local.claims.reading import Reading
from goalgraph.judges.local.claims.spotting import WORD, capitalised_runs, unspaced_names

MOST_NAMES = 120
RARE = 0.75
"""A word in lower case that is rarer than this is no everyday word."""
LABEL_WIDTH = 30
LEAST_REPEATS = 3

_NUMBERING = re.compile(r"^\s*(?:#?\d{1,2}[.):、]\s*)")


def page_names(reading: Reading, given: Sequence[Option]) -> list[Option]:
    """The given options first, with the forms that this page has for them."""
    rarity = cache(reading.rarity)
    counts: Counter[str] = Counter()
    spellings: dict[str, Counter[str]] = {}
    for name in _spotted(reading):
        counts[name_key(name)] += 1
        spellings.setdefault(name_key(name), Counter())[name] += 1
    taken = {name_key(name) for option in given for name in (option.name, *option.aliases)}
    seen = [spellings[key].most_common(1)[0][0] for key, _ in counts.most_common(MOST_NAMES)]
    seen = [name for name in seen if name_key(name) not in taken]

    def is_extension(name: str) -> bool:
        """ "Hugo Modules" is a mention of Hugo, and "Pacer Glide review" of the Pacer Glide."""
        for part in _parts(name):
            rest = name.replace(part, "", 1).split()
            is_plain = all(rarity(word.lower()) < RARE for word in rest if not word.isdigit())
            is_known = name_key(part) in taken and not re.search(
                r"Pro|Plus|Max|Mini", "".join(rest)
            )
            is_usual = counts[name_key(part)] > 2 * counts[name_key(name)] and name.startswith(part)
            if is_plain and (is_known or (is_usual and not rest[-1][-1].isdigit())):
                return True
        return False

    names = [*given, *(Option(name=name) for name in seen if not is_extension(name))]
    owners: dict[str, list[Option]] = {}
    for option in names:
        for part in _parts(option.name):
            owners.setdefault(name_key(part), []).append(option)
    short = {key for key, longer in owners.items() if len(longer) == 1 and key not in taken}

    def aliases(option: Option) -> Iterator[str]:
        yield from option.aliases
        for part in _parts(option.name):
            is_telling = " " in part or rarity(part.lower()) >= RARE or option.name.islower()
            if name_key(part) in short and (name_key(part) in counts or is_telling):
                yield part

    return [
        Option(name=option.name, aliases=list(dict.fromkeys(aliases(option))))
        for option in names
        if name_key(option.name) not in short
    ]


def as_label(text: str) -> str:
    """A heading or a cell, less its number and what it adds after a colon or in brackets."""
    return re.split(r"[:：(（]| [-–—|] ", _NUMBERING.sub("", text))[0].strip()


def _parts(name: str) -> list[str]:
    """What a name may be shortened to: its start or its end."""
    if HAS_CJK.search(name):
        brand = re.sub(r"[A-Za-z0-9 +]+$", "", name)
        return [brand] if 1 < len(brand) < len(name) else [name[:2]] if len(name) == 4 else []
    breaks = [gap.span() for gap in re.finditer("[ -]" if name.islower() else " ", name)]
    parts = [part for start, end in breaks for part in (name[:start], name[end:])]
    if "-" in name and name.islower():
        parts = parts[::2]
    grammar = cue("function_words")
    return [p for p in parts if len(p) > 2 and not p[0].isdigit() and not grammar.is_all_of(p)]


def _spotted(reading: Reading) -> Iterator[str]:
    yield from (entry.name for entry in declared_entries(reading.page.structured))
    labels = [reading.title, *(line.text for line in reading.lines if line.kind == "heading")]
    for line in reading.lines:
        labels += [cell for row in line.rows[:1] for cell in row.cells]
        labels += [row.cells[0] for row in line.rows[1:]]
    sentences = [line.text for line in reading.lines if line.kind in ("prose", "item")]
    inner = {text[a:b] for text in sentences for a, b in capitalised_runs(text) if text[:a].strip()}
    for text in (*labels, *sentences):
        yield from unspaced_names(text)
        for start, end in capitalised_runs(text):
            name = text[start:end]
            opens = not re.search(r"[^\W\d][^:.]*$", text[:start]) and name not in inner
            yield from _less_its_opener(name, reading) if opens else [name]
    for label in map(as_label, labels):
        if HAS_CJK.search(label) and width(label) <= LABEL_WIDTH:
            yield label
    yield from _lower_case_names(labels, sentences, reading)


def _less_its_opener(name: str, reading: Reading) -> list[str]:
    """A sentence's first word has a capital whatever it is."""
    first, _, rest = name.partition(" ")
    is_everyday = first.istitle() and reading.rarity(first.lower()) < reading.rarity(first) < RARE
    if not is_everyday:
        return [name]
    is_grammar = first.endswith(("ed", "ing", "ly")) or reading.rarity(first.lower()) == 0
    return [] if not rest else [rest] if is_grammar and not rest[0].isdigit() else [name]


def _lower_case_names(labels: list[str], sentences: list[str], reading: Reading) -> Iterator[str]:
    """Odd words that open a sentence, stand as a label or keep coming back."""
    placed = {word for text in (*labels, *sentences) for word in WORD.findall(text)[:1]}
    said = Counter(word for text in (*labels, *sentences) for word in WORD.findall(text))
    in_title = WORD.findall(reading.title)
    for word, count in said.items():
        is_prominent = word in placed or (
            reading.english and (count >= LEAST_REPEATS or word in in_title)
        )
        is_name = word.islower() and word[0].isalpha() and len(word) > 1 and is_prominent
        if is_name and any(reading.rarity(part) >= RARE for part in word.split("-")):
            yield from [word] * count
