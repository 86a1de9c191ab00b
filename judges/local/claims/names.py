"""Every name on a page, with its shorter forms. Which of them are options is decided later."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from goalgraph.domain.goals.claims import Option
from goalgraph.domain.goals.names import name_key
from goalgraph.judges.layout import width
from goalgraph.judges.local.claims.cues import HAS_CJK, cue, key_terms
from goalgraph.judges.local.claims.declared import declared_names
from goalgraph.judges.local.claims.outline import MOST_CHARS
from goalgraph.judges.local.claims.reading import Reading
from goalgraph.judges.local.claims.spotting import (
    SIBLING,
    WORD,
    NameIndex,
    capitalised_runs,
    unspaced_names,
)

MOST_NAMES = 120
RARE = 0.75
"""A word in lower case that is rarer than this is no everyday word."""
LABEL_WIDTH = 30
LEAST_REPEATS = 3

_NUMBERING = re.compile(r"^\s*(?:#?\d{1,2}[.):、]\s*)")
_UNDETERMINED = re.compile(
    r"(?<!\bthe )(?<!\ba )(?<!\ban )\b[a-z]{5,}(?<![sy])(?<!ed|er)(?<!ing)\b"
)
"""A word with no article and no ending of English grammar."""
_POSSESSIVE = re.compile(r"['’]s(?= )")
_ENDING = re.compile(r"(?<=\w{4})(?:JS|\.[a-z]{2,5})$|(?<=[a-z]{4})[A-Z]{2,3}$")


def page_names(reading: Reading, given: Sequence[Option]) -> list[Option]:
    """The given options first, with the forms that this page has for them."""
    spellings: dict[str, Counter[str]] = {}
    for name in _spotted(reading):
        spellings.setdefault(name_key(name), Counter())[name] += 1
    counts = Counter({key: written.total() for key, written in spellings.items()})
    parts = [Option(name=part) for option in given for part in _parts(option.name)]
    if parts:  # "the Vent" is the Kaimo Vent of the goal, however common the word
        index, known = NameIndex([*given, *parts]), [*given, *parts]
        for text in (reading.title, *(line.text for line in reading.lines)):
            for mention in index.find(text):
                counts.setdefault(name_key(known[mention.place].name), 0)
    order = {key: place for place, key in enumerate(spellings)}
    taken = {name_key(name) for option in given for name in (option.name, *option.aliases)}

    def is_extension(name: str, part: str) -> bool:
        """Hugo Modules is a mention of Hugo, where Hugo came first and comes more often."""
        key, own, rest = name_key(part), name_key(name), name.replace(part, "", 1)
        if SIBLING.match(rest) or (key not in taken and re.search(r"\d\d|[A-Z]\d", rest)):
            return False
        came_first = (
            counts[key] > counts[own] and order.get(key, 0) < order[own] and name.startswith(part)
        )
        is_usual = counts[key] >= LEAST_REPEATS * counts[own] and " " in name
        is_plain = all(reading.rarity(word.lower()) < RARE for word in rest.split())
        # "Perhaps Gatsby", "Setup Hugo"
        is_preceded = counts[key] >= counts[own] and name.endswith(f" {part}")
        return key in taken or came_first or (is_plain and (is_usual or is_preceded))

    seen = [
        min(spellings[key], key=lambda name: (name.islower(), -spellings[key][name]))
        for key, _ in counts.most_common(MOST_NAMES)
        if key not in taken and key in spellings
    ]
    whole = [name for name in seen if not any(is_extension(name, p) for p in _parts(name))]
    return _with_aliases([*given, *(Option(name=name) for name in whole)], taken, counts, reading)


def is_short_line(text: str) -> bool:
    """In plain text it may be a heading."""
    return width(text) <= LABEL_WIDTH and not text.endswith((".", "。", "!"))


def as_label(text: str) -> str:
    """A heading or a cell, less its number and what it adds after a colon or in brackets."""
    label = re.split(r"[:：(（]| [-–—|] ", _NUMBERING.sub("", text))[0].strip()
    return label[: review.start()].strip() if (review := cue("reviewing").closes(label)) else label


def _with_aliases(
    names: list[Option], taken: set[str], counts: Counter[str], reading: Reading
) -> list[Option]:
    """A part that only one name has is that name, and no name of its own."""
    subject = key_terms(reading.brief.goal_text)
    owners = Counter(name_key(part) for option in names for part in set(_parts(option.name)))

    def is_alias(part: str, option: Option) -> bool:
        key, is_given = name_key(part), name_key(option.name) in taken
        if owners[key] > 1 or key in taken:
            return False
        if is_given and option.name.islower():
            return option.name.startswith(part)
        is_generic = not is_given and key_terms(part) <= subject
        is_rare = " " not in part and reading.rarity(part.lower()) >= RARE
        is_unnumbered = " " in part and option.name.removeprefix(part).strip().isdigit()
        brand, _, model = option.name.partition(" ")
        is_model = part == model and model.isalpha() and reading.rarity(brand) >= 1
        is_long = " " in part and not SIBLING.match(option.name, len(part))
        # The rest of "Kindred CRM" only says what the goal is after.
        rest = key_terms(option.name.removeprefix(part))
        is_enough = is_long or (rest and rest <= subject) or HAS_CJK.search(part)
        is_telling = is_rare or is_unnumbered or is_model or is_enough
        is_generic = is_generic or SIBLING.fullmatch(f" {part}") is not None
        return not is_generic and bool(key in counts or is_telling)

    for option in (names := [option.model_copy() for option in names]):
        parts = [part for part in _parts(option.name) if is_alias(part, option)]
        parts += [plain] if (plain := _POSSESSIVE.sub("", option.name)) != option.name else []
        option.aliases = list(dict.fromkeys([*option.aliases, *parts]))
    short = {name_key(alias) for option in names for alias in option.aliases} - taken
    return [option for option in names if name_key(option.name) not in short]


def _parts(name: str) -> list[str]:
    """What a name may be shortened to: its start or its end."""
    if HAS_CJK.search(name):
        brand = re.sub(r"[A-Za-z0-9 +]+$", "", name)
        if 1 < len(brand) < len(name):
            return [brand, name[len(brand) :]]
        return [name[:2]] if re.fullmatch("[\u4e00-\u9fff]{4}", name) else []
    breaks = [gap.span() for gap in re.finditer(r"(?:['’]s?)?(?: [a-z&]{1,3})* ", name)]
    parts = [part for start, end in breaks for part in (name[:start], name[end:])]
    parts += name.split()[1:2] if len(breaks) == 2 and name[-1].isdigit() else []
    parts += [name.partition("-")[0]] if name.islower() and name.count("-") == 1 else []
    parts += [_ENDING.sub("", name)] if _ENDING.search(name) else []
    return [
        part
        for part in parts
        if len(part) > 2
        and not part[0].isdigit()
        and not cue("function_words").is_all_of(part)
        # The Nimbus 8 is not the Nimbus 8 Pro.
        and not (part[-1].isdigit() and SIBLING.match(name, len(part)))
    ]


def _spotted(reading: Reading) -> Iterator[str]:
    """In the order of the page."""
    texts = [(part, True) for part in reading.title.split("｜")]
    for line in reading.lines:
        cells = [*line.rows[0].cells, *(row.cells[0] for row in line.rows[1:])] if line.rows else []
        is_label = line.kind == "heading" or is_short_line(line.text)
        texts += [(cell, True) for cell in cells] or [(line.text, is_label)]
    texts = [(text, is_label) for text, is_label in texts if not text.startswith("Reply by ")]
    runs = [(text, is_label, list(capitalised_runs(text))) for text, is_label in texts]
    inner = {t[a:b] for t, label, spans in runs for a, b in spans if t[:a].strip() and not label}
    # What is all of a title, or heads a column beside an empty corner, is a name as it stands.
    tables = (line.rows[0].cells for line in reading.lines if line.rows)
    inner |= {cell for cells in tables if not cells[0] for cell in cells}
    inner |= (
        {label}
        if " " in (label := as_label(reading.title)) and label in reading.page.extracted_text
        else set()
    )
    odd_words = _lower_case_names(texts, reading)
    yield from declared_names(reading.page.structured)
    for text, is_label, spans in runs:
        yield from unspaced_names(text)
        yield from (word for word in WORD.findall(text) if word in odd_words)
        if is_label and _is_unspaced_label(as_label(text)):
            yield as_label(text)
        for start, end in spans:
            name = text[start:end]
            if name not in inner and is_label:
                yield from _within_a_label(name, text, inner, reading)
            elif name not in inner and not re.search(r"[^\W\d][^:.]*$", text[:start]):
                yield from _less_its_opener(name, reading)
            else:
                yield name


def _is_unspaced_label(label: str) -> bool:
    is_phrase = re.search(
        "[的了吗。，、？]|[^ぁ-ん][のをにはがでと][^ぁ-ん]|(?:ます|した|です)$", label
    )
    return bool(HAS_CJK.search(label)) and width(label) <= LABEL_WIDTH and not is_phrase


def _within_a_label(name: str, label: str, inner: set[str], reading: Reading) -> list[str]:
    """A title or a heading may have a capital for every word."""
    known = [part for part in _parts(name) if part in inner]
    is_whole = cue("articles").removed_from(as_label(label)).strip() == name
    words = name.split()
    if known and (words[0].endswith("ing") or name.endswith("s") or len(words) > 3):
        return [max(known, key=len)]
    is_in_title_case = len(label.split()) > 3 and not re.search(r"\b[a-z]{5}", label)
    if is_in_title_case and not is_whole and "|" not in label:
        return known[:1] or [word for word in words if reading.rarity(word.lower()) >= RARE]
    is_subject = is_whole and f"\n{name} " in f"\n{reading.page.extracted_text[:MOST_CHARS]}"
    return (
        [name] if is_whole and (len(words) > 1 or is_subject) else _less_its_opener(name, reading)
    )


def _less_its_opener(name: str, reading: Reading) -> list[str]:
    """A sentence's first word has a capital whatever it is."""
    first, _, rest = name.partition(" ")
    first = first.partition("-")[0] if first.partition("-")[2].islower() else first
    plain = reading.rarity(first.lower())
    if not first.istitle() or plain >= min(RARE, reading.rarity(first)):
        return [name]
    opens_a_name = " " in rest and reading.rarity(rest.split()[0].lower()) >= RARE
    is_grammar = first.endswith(("ed", "ing", "ly")) or plain == 0 or opens_a_name
    return [] if not rest else [rest] if is_grammar and not rest[0].isdigit() else [name]


def _lower_case_names(texts: list[tuple[str, bool]], reading: Reading) -> set[str]:
    """Odd words that open a sentence, stand as a label or keep coming back."""
    said = Counter(word for text, _ in texts for word in WORD.findall(text))
    prominent = {word for text, _ in texts for word in WORD.findall(text)[:1]}
    if reading.english:
        prominent |= {word for word, count in said.items() if count >= LEAST_REPEATS}
        prominent |= set(WORD.findall(reading.title))
        if reading.is_short:
            coined = (word for text, _ in texts for word in _UNDETERMINED.findall(text))
            prominent |= {word for word in coined if reading.rarity(word) > 1}
    return {
        word
        for word in prominent
        if word.islower()
        and len(word) > 1
        and not word[0].isdigit()
        and any(reading.rarity(part) >= RARE for part in word.split("-"))
    }
