"""Whether a goal is met by picking one option."""

from goalgraph.domain.phrases import Phrases, entries, load_data, load_phrases, tokens
from goalgraph.judges.layout import split_sentences
from goalgraph.judges.local.goal_kind import GoalKind
from goalgraph.judges.local.language import is_english

PACKAGE = "goalgraph.judges.local"


def is_choice(goal_text: str, kind: GoalKind | None, *, has_constraints: bool = False) -> bool:
    """With no `kind`, the goal's words alone decide."""
    said, cues = tokens(goal_text), _cues()
    sentences = (tokens(sentence.of(goal_text)) for sentence in split_sentences(goal_text))
    if any(map(cues["explaining"].open, sentences)) and not cues["picking"].occur(said):
        return False
    if cues["picking"].occur(said) or _has_sign(goal_text, "picking_signs"):
        return True
    is_asked = offers_alternatives(goal_text) and "?" in goal_text
    if is_asked and (kind != "research" or has_constraints):
        return True
    if cues["doing"].occur(said) or _has_sign(goal_text, "doing_signs"):
        return False
    seeks = cues["seeking"].occur(said) or _has_sign(goal_text, "seeking_signs")
    if seeks or kind in ("buying", "services"):
        return True
    if has_constraints and kind is not None:
        return not cues["aims"].open(said)
    has_an_aim = cues["aims"].open(said) or cues["aiming"].occur(said)
    return kind not in (None, "research") and is_english(goal_text) and not has_an_aim


def offers_alternatives(goal_text: str) -> bool:
    return _cues()["alternatives"].occur(tokens(goal_text))


def _has_sign(goal_text: str, name: str) -> bool:
    return any(sign in goal_text for sign in entries(load_data(PACKAGE, "choice")[name]))


def _cues() -> dict[str, Phrases]:
    return load_phrases(PACKAGE, "choice")
