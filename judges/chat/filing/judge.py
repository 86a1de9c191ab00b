"""The chat judge, behind the `FilingJudge` protocol."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from goalgraph.domain.filing import gate, paths
from goalgraph.domain.filing.opinions import Choice, Digest, Grading, Home, Place
from goalgraph.domain.filing.reader import Reading, Site
from goalgraph.domain.filing.wiki import Entry
from goalgraph.domain.text import one_line, shorten
from goalgraph.judges.chat.client import ChatClient
from goalgraph.judges.chat.filing import answers
from goalgraph.judges.chat.filing.material import (
    describe_document,
    fitted,
    in_full,
    proposed,
    skimmed,
)
from goalgraph.judges.chat.question import Question, inert
from goalgraph.judges.chat.replies import Answer
from goalgraph.judges.chat.tokens import clip, count_tokens
from goalgraph.judges.filing import Case

MOST_BOXES_OPENED = 50
PROPOSALS_A_CALL = 4
SHORT_DOCUMENT_CHARS = 100
MAX_LINE_CHARS = 400
PATH_TOKENS = 40


@dataclass
class ChatFilingJudge:
    case: Case
    client: ChatClient
    model_calls: int = 0

    def shortlist(
        self, path: str, children: Sequence[Entry], beam: int, reference: str
    ) -> list[str]:
        """Children that do not fit in one prompt go through heats, whose winners meet again."""
        if len(children) <= beam:
            return [child.path for child in children]
        boxes = [child for child in children if child.descendants and not child.snippet]
        inside = {box.path: self.case.wiki.children(box.path) for box in boxes[:MOST_BOXES_OPENED]}
        lines = {child.path: skimmed(child, inside.get(child.path, ())) for child in children}
        waiting = list(lines)
        while True:
            kept, shown = self._heat(path, [lines[child] for child in waiting], beam, reference)
            winners = [waiting[place] for place in kept]
            waiting = waiting[shown:]
            if not waiting or len(waiting) + len(winners) <= beam:
                return winners + waiting
            waiting += winners

    def _heat(
        self, path: str, lines: Sequence[str], beam: int, reference: str
    ) -> tuple[list[int], int]:
        """The places of those kept, and how many of the lines the model saw."""
        shown: list[str] = []
        ask = (
            f"These are directly below {clip(inert(path), PATH_TOKENS)}. Keep up to {beam} that "
            "the document may belong in or beside, or none."
        )

        def material(room: int) -> str:
            head = describe_document(self.case.body, room)
            left = room - count_tokens(f"{head}\n\n\n{ask}\n")
            shown.clear()
            for number, line in enumerate(lines, 1):
                left -= count_tokens(numbered := f"{number}. {line}") + 1
                if left < 0 and number > beam + 1:  # every heat must drop at least one
                    break
                shown.append(numbered)
            return fitted(head, shown, ask, room)

        answer = self._ask(answers.kept_among(partial(len, shown)), reference, material)
        return [number - 1 for number in dict.fromkeys(answer.keep)][:beam], len(shown)

    def choose(self, node: Reading, shortlist: Sequence[Reading], reference: str) -> Choice:
        lines = in_full("0. You stand at", node)
        for number, child in enumerate(shortlist, 1):
            lines += in_full(f"{number}.", child)
        ask = "Move to the child that fits the document better than this place does, or stay."
        step = self._ask(answers.step_among(len(shortlist)), reference, self._material(lines, ask))
        by_number = dict(enumerate(shortlist, 1))
        chosen = by_number.get(step.move_to)
        also = [
            Place(path=other.path, reason="It was also a good fit on the way down.")
            for other in map(by_number.get, step.also_good)
            if other and other.can_hold
        ]
        name = (step.new_folder or "").strip()
        is_named = chosen is None and name.lower() not in ("", "null", "none", "n/a")
        new_folder = paths.last_name(paths.tidy(name)) if is_named else None
        return Choice(_line(step.reason), chosen.path if chosen else None, new_folder, also)

    def grade(self, sites: Sequence[Site], home: Home, reference: str) -> Grading:
        starts = range(0, len(sites) or 1, PROPOSALS_A_CALL)
        parts = [self._graded(sites[at : at + PROPOSALS_A_CALL], home, reference) for at in starts]
        # If any call had another document in mind, its digest is the one that the gate must see.
        shown = min(parts, key=lambda part: gate.check(part.key_terms, self.case.body).ratio)
        key_terms = [_line(term) for term in shown.key_terms[: answers.KEY_TERMS[-1]]]
        return Grading(
            digest=Digest(subject=_line(shown.subject), key_terms=key_terms),
            organization=_line(shown.organization),
            marks=[
                mark.as_mark()
                for part in parts
                for mark in sorted(part.marks, key=lambda mark: mark.proposal)
            ],
            note=_line(" ".join(dict.fromkeys(part.note for part in parts))),
        )

    def _graded(self, sites: Sequence[Site], home: Home, reference: str) -> answers.Graded:
        lines = [
            *in_full("The top of the wiki is", self.case.wiki.reading(paths.ROOT)),
            f"The home that was found: {inert(home.path)}{' (new)' * home.is_new}",
            *(line for number, site in enumerate(sites, 1) for line in proposed(number, site)),
        ]
        ask = f"Mark each of the {len(sites)} proposals."
        least_terms = answers.KEY_TERMS[0] if len(self.case.body) > SHORT_DOCUMENT_CHARS else 0
        form = answers.graded_among(len(sites), least_terms)
        return self._ask(form, reference, self._material(lines, ask))

    def _material(self, lines: Sequence[str], ask: str) -> Callable[[int], str]:
        return lambda room: fitted(describe_document(self.case.body, room), lines, ask, room)

    def _ask(self, form: type[Answer], reference: str, material: Callable[[int], str]) -> Answer:
        answered = self.client.ask(Question(form, reference, material))
        self.model_calls += answered.token_use.calls
        return answered.answer


def _line(text: str) -> str:
    return shorten(one_line(text), MAX_LINE_CHARS)
