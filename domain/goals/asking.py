"""A question to a goal's pages: what a judge is given, what it says, and the checked reply."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from pydantic import Field

from goalgraph.domain.goals.claims import Claim
from goalgraph.domain.goals.conclusion import Evidence
from goalgraph.domain.goals.frame import Frame
from goalgraph.domain.goals.opinions import Sentence
from goalgraph.domain.goals.page import Text
from goalgraph.domain.goals.quotes import visible_words
from goalgraph.domain.goals.requests import GoalReference
from goalgraph.domain.goals.wrap_up.checking import Checker
from goalgraph.domain.goals.wrap_up.citing import STOPS, Citer
from goalgraph.domain.token_use import TokenUse

MAX_QUESTION_CHARS = 1_000
MAX_PASSAGE_CHARS = 600
MOST_NEAREST = 3


class Ask(GoalReference):
    question: Annotated[Text, Field(max_length=MAX_QUESTION_CHARS)]


@dataclass(frozen=True)
class Passage:
    source_url: str
    title: str
    start: int
    end: int
    heading: str
    """That of its section, and on a second line its table's head, if that is not in the text."""
    text: str


@dataclass(frozen=True)
class Inquiry:
    question: str
    evidence: Evidence
    passages: list[Passage]
    """The likeliest first."""
    by_option: dict[str, list[Passage]] = field(default_factory=dict)
    """The likeliest for each option, if the question is about several."""


@dataclass(frozen=True)
class Point:
    """One sentence of an answer."""

    passages: list[Passage]
    text: str = ""
    """The judge's own words."""
    quote: str = ""
    """The words of the first passage that say it, which are shown if there is no `text`."""
    option: str | None = None


@dataclass(frozen=True)
class AnswerOpinion:
    points: list[Point]
    """Empty if the pages do not say."""
    runners_up: list[Passage] = field(default_factory=list)
    """Other passages that bear on the question, the best first."""
    silent_on: list[str] = field(default_factory=list)
    """The options for which the pages do not say."""
    token_use: TokenUse | None = None


def compose_answer(
    inquiry: Inquiry, opinion: AnswerOpinion, language: str
) -> tuple[dict[str, Any], list[str]]:
    """The reply of `ask`, and a warning for each sentence that its passages do not bear out."""
    frame = Frame(language)
    points, warnings = _checked(inquiry, opinion.points)
    # Each sentence's best passage goes before any sentence's second.
    ranked = sorted(((n, p) for t in points for n, p in enumerate(t.passages)), key=lambda e: e[0])
    cited = list(dict.fromkeys([*(passage for _, passage in ranked), *opinion.runners_up]))
    said = [(_wording(point, frame, bool(inquiry.by_option)), point) for point in points]
    if points and opinion.silent_on:
        said.append((frame.say("silent_on", names=frame.listed(opinion.silent_on)), Point([])))
    citer = Citer(frame)
    answer = [citer.cited(words, list(map(_claim, point.passages))) for words, point in said]
    nearest = [] if points else (cited or inquiry.passages)[:MOST_NEAREST]
    return {
        "question": inquiry.question,
        "answer": frame.paragraph([frame.say("sentence", words=each) for each in answer]) or None,
        "sentences": [
            {
                "text": frame.say("sentence", words=words),
                "option": point.option,
                "quote": point.quote or None,
                "citations": [cited.index(passage) for passage in point.passages],
            }
            for words, point in said
        ],
        "citations": [_citation(passage, points) for passage in cited] if points else [],
        "nearest": [_citation(passage, points) for passage in nearest],
    }, warnings


def _checked(inquiry: Inquiry, points: list[Point]) -> tuple[list[Point], list[str]]:
    """As a wrap-up's sentences are. A figure in the question is the person's own."""
    kept, warnings = [], []
    goal_text = f"{inquiry.evidence.goal_text}\n{inquiry.question}"
    for point in points:
        claims = list(map(_claim, point.passages))
        own = inquiry.evidence.model_copy(update={"goal_text": goal_text, "claims": claims})
        checker = Checker(own)
        sentence = Sentence(text=point.text, cites=[claim.id for claim in claims])
        kept += [replace(point, text=cited.text) for cited in checker.kept([sentence])]
        warnings += checker.warnings
    return kept, warnings


def _wording(point: Point, frame: Frame, is_one_of_several: bool) -> str:
    """A quote may name several options, so in a list of them each is labelled."""
    words = point.text.rstrip(STOPS) or frame.quoted(visible_words(point.quote).rstrip(STOPS))
    own_words = point.text if is_one_of_several else words
    if point.option and point.quote and point.option not in own_words:
        return frame.say("labelled", label=point.option, words=words)
    return words


def _claim(passage: Passage) -> Claim:
    heading = f"{passage.title}\n{passage.heading}"
    return Claim(quote=passage.text, heading=heading, source_url=passage.source_url)


def _citation(passage: Passage, points: list[Point]) -> dict[str, Any]:
    options = {point.option for point in points if passage in point.passages}
    return {
        "quote": passage.text,
        "source_url": passage.source_url,
        "title": passage.title,
        "start": passage.start,
        "end": passage.end,
        "option": options.pop() if len(options) == 1 else None,
    }


def words_to_pin(reply: dict[str, Any], place: int) -> str:
    """The sentence that an answer quotes from that passage, if just one, or else all of it."""
    said = {each["quote"] for each in reply["sentences"] if place in each["citations"]}
    passage: str = (reply["citations"] or reply["nearest"])[place]["quote"]
    return (said.pop() if len(said) == 1 else None) or passage
