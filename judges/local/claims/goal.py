"""The options that a goal names itself: "Fellbeam or Tarnlink?", "rent or buy"."""

import re
from functools import lru_cache, partial
from itertools import pairwise

from goalgraph.domain.goals.claims import Option
from goalgraph.judges.layout import split_sentences
from goalgraph.judges.local.claims.cues import HAS_CJK, cue, key_terms
from goalgraph.judges.local.claims.spotting import WORD, capitalised_runs

MOST_GAP_WORDS = 4
MOST_PHRASE_WORDS = 3
MEMBER_CHARS = 20

_SETTING = (
    r"\b(?:(?:runs?|works?|running) on|near|(?:works?|syncs?|compatible|integrates?) with|my|our)"
)
_PLAIN_MEMBER = re.compile(r"(?:,| or| vs\.?) ([a-z][\w.-]+)(?=, [A-Z]| or | vs| for |\?)")
"""A name in lower case, in a list of others."""
_ONE_IN_MIND = re.compile(r"(?i)\bshould (?:I|we) (?:buy|get|choose|pick|book) the ")
_WHICH_OF_THEM = re.compile(r"(?i)\bwhich (?:one|of|should|is|do|would|to)\b|\bwho should\b")
_UNSPACED_LIST = re.compile(
    r"(?:^|[，。、：,:\s])((?:[^，。、：,:\s]{2,12}、)*[^，。、：,:\s]{2,12}?(?:还是|和|与|と|か)[^，。：,:\s]{2,16}?)"
    r"[，、,]?\s?(?:[选買买用]?哪|[のでは]?(?:どちら|どっち|どれ)|で迷|好?[？?])"
)


@lru_cache(maxsize=64)
def named_options(goal_text: str, constraints: tuple[str, ...] = ()) -> list[Option]:
    sentences = [sentence.of(goal_text) for sentence in split_sentences(goal_text)]
    required = " ".join(constraints).casefold()
    listed = partial(_listed_names, asks_which=bool(_WHICH_OF_THEM.search(goal_text)))
    for reading in (listed, _unspaced_list, _either_or):
        for sentence in sentences:
            names = [name for name in reading(sentence) if name.casefold() not in required]
            if len(names) > 1:
                return [Option(name=name) for name in dict.fromkeys(names)]
    found = _ONE_IN_MIND.search(goal_text)
    runs = [run for run in capitalised_runs(goal_text) if found and run[0] == found.end()]
    return [Option(name=goal_text[start:end]) for start, end in runs]


def is_background(goal_text: str, start: int) -> bool:
    """Whether a name in a goal tells where the person is, or what they have or are leaving."""
    before = cue("articles").removed_from(goal_text[:start])
    is_owned = re.search(r"(?i)\b(?:my|our|an?) \Z", goal_text[:start])
    return bool(is_owned) or not cue("deciding", "using", "buying").closes(before)


def is_ruled_out(goal_text: str, start: int) -> bool:
    """Whether the person is leaving the thing that is named here, or lives in it."""
    before = re.sub(r"(?:my|our)(?: old)? \Z", "", goal_text[:start])
    is_weighed = cue("choosing_between").closes(before)
    return bool(cue("leaving", "prepositions").closes(before)) and not is_weighed


def _listed_names(sentence: str, *, asks_which: bool) -> list[str]:
    runs = list(capitalised_runs(sentence))
    lists: list[list[tuple[int, int]]] = [[run] for run in runs[:1]]
    for before, after in pairwise(runs):
        gap = sentence[before[1] : after[0]]
        rest = cue("function_words", "alternatives", "joiners").removed_from(gap)
        is_joined = cue("alternatives", "joiners").occurs(gap) or gap.strip()[:1] in (",", "、")
        is_short = len(WORD.findall(gap)) <= MOST_GAP_WORDS and len(WORD.findall(rest)) <= 1
        if is_joined and is_short and not cue("prepositions").is_all_of(gap.strip(", ")):
            lists[-1].append(after)
        else:
            lists.append([after])
    for members in lists:
        lead, inner = sentence[: members[0][0]], sentence[members[0][0] : members[-1][1]]
        is_choice = cue("alternatives").occurs(inner) or cue("choosing_between").occurs(sentence)
        is_setting = re.search(rf"{_SETTING}(?: an?| the)? \Z", lead)
        if len(members) > 1 and (is_choice or asks_which) and not is_setting:
            names = [sentence[start:end] for start, end in members]
            plain = _PLAIN_MEMBER.findall(sentence, members[0][0], members[-1][1] + MEMBER_CHARS)
            names += [word for word in plain if key_terms(word)]
            return [_less_an_order(names[0]) if not lead else names[0], *names[1:]]
    return []


def _less_an_order(name: str) -> str:
    """The capital of "Compare Hugo and Zola" is only the sentence's."""
    first, _, rest = name.partition(" ")
    return rest if rest and cue("choosing_between", "deciding").is_all_of(first) else name


def _unspaced_list(sentence: str) -> list[str]:
    found = _UNSPACED_LIST.search(sentence) if HAS_CJK.search(sentence) else None
    names = re.split("还是|和|与|と|か|、", found[1]) if found else []
    return [re.sub("^(?:应该|该)?(?:选择|选|买|用)", "", name) for name in names if len(name) > 1]


def _either_or(sentence: str) -> list[str]:
    """Plain words on both sides of an "or", in a question or after an order to choose."""
    sides = cue("alternatives").pattern.split(re.sub(r"(\bbetween .+?) and ", r"\1 or ", sentence))
    asks = sentence.endswith("?") or cue("deciding").occurs(sentence) or " vs" in sentence
    if len(sides) != 2 or not asks or re.search(r"\d\S*(?: \S+){0,3} \Z", sides[0]):
        return []
    is_setting = re.search(rf"(?:{_SETTING}|\bin) \S+ \Z", sides[0])
    is_an_aside = re.search(r", \S+ \Z", sides[0]) and re.match(r" \S+, ", sides[1])
    if is_setting or is_an_aside or re.match(r" (?:can|do|is|not|more|less)\b", sides[1]):
        return []
    *listed, left = re.split(r"[:?]| [-–—] ", sides[0].rstrip(", "))[-1].split(", ")
    right = re.split("[,?.:;(]", sides[1])[0]
    singles = [_phrase(part, -1) for part in listed[1:] if len(part.split()) <= 2]
    first = [_phrase(listed[0], -1)] if listed and (singles or len(listed[0].split()) == 1) else []
    last = _phrase(right, -1 if re.search(r"\d", _phrase(right, 0)) else 0)
    return list(filter(None, [*first, *singles, _phrase(left, -1), last]))


def _phrase(side: str, place: int) -> str:
    """The first or the last stretch of telling words."""
    for grammar in (cue("function_words", "deciding", "using"), cue("function_words")):
        stretches = [part.split() for part in grammar.pattern.split(side) if part.strip()]
        if stretches:
            said = stretches[place]
            phrase = " ".join(said[-MOST_PHRASE_WORDS:] if place else said[:MOST_PHRASE_WORDS])
            return phrase[0].lower() + phrase[1:] if side.startswith(phrase) else phrase
    return ""
