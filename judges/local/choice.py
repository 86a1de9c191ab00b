"""Whether a goal is a choice, and of what."""

from goalgraph.domain.phrases import Phrases, entries, load_data, load_phrases, tokens
from goalgraph.domain.words import STOP_WORDS, stem
from goalgraph.judges.local.goal_kind import GoalKind
from goalgraph.judges.local.language import is_english

PACKAGE = "goalgraph.judges.local"


def is_choice(goal_text: str, kind: GoalKind | None) -> bool:
    """With no `kind`, the goal's words alone decide."""
    said = tokens(goal_text)
    if _cues()["not_choosing"].open(said):
        return False
    signs = entries(load_data(PACKAGE, "choice")["signs"])
    asks = _cues()["choosing"].occur(said) or any(sign in goal_text for sign in signs)
    is_either_or = kind != "research" and goal_text.rstrip().endswith("?") and "or" in said
    return asks or is_either_or or kind in ("buying", "services")


def offers_alternatives(goal_text: str) -> bool:
    return _cues()["alternatives"].occur(tokens(goal_text))


def subject_words(goal_text: str) -> list[str]:
    """What is to be chosen: "standing desk" in "find a good standing desk for my office"."""
    cues = _cues()
    subject: list[str] = []
    for word in tokens(goal_text):
        if subject and (word in cues["subject_ends"] or word in STOP_WORDS):
            break
        if word not in STOP_WORDS and word not in cues["preamble"] and word not in cues["choosing"]:
            subject.append(word)
    return subject


def subject_terms(goal_text: str) -> frozenset[str]:
    """Stems of which a sentence holds one when it speaks of the kind of thing to be chosen."""
    subject = [word for word in subject_words(goal_text) if len(word) > 1]
    if not is_english(goal_text):
        return frozenset(stem(word) for word in subject if len(word) > 3 or not word.isascii())
    if len(subject) > 1 and subject[-1] in _cues()["wide_heads"]:
        return frozenset(map(stem, subject[:-1]))
    return frozenset(map(stem, subject[-1:]))


def _cues() -> dict[str, Phrases]:
    return load_phrases(PACKAGE, "choice")
