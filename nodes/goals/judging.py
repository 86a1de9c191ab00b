"""Asks the judge about a page: for the first time, or again."""

import time
from collections.abc import Iterator, MutableMapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Protocol, runtime_checkable

from goalgraph.domain.errors import CorruptWorkspaceError, ModelError
from goalgraph.domain.goals.events import Verdict, text_hash
from goalgraph.domain.goals.fold import Goal
from goalgraph.domain.goals.grounding import ground
from goalgraph.domain.goals.opinions import Brief, PageOpinion
from goalgraph.domain.goals.page import Page
from goalgraph.domain.goals.session import Criterion
from goalgraph.domain.text import fold
from goalgraph.domain.token_use import TokenUse
from goalgraph.nodes.services import Services
from goalgraph.storage import memos

MOST_NAMES_IN_BRIEF = 50
MOST_NEW_FINDINGS = 3
CALLS_AT_ONCE = 4
WAVE_SECONDS = 2
"""A judge that calls no chat model works this long between two writes."""

Memo = MutableMapping[str, bytes]


@runtime_checkable
class KeepsPassages(Protocol):
    """A judge that can score a page for further criteria from what it noted the first time."""

    def judge_page(self, brief: Brief, page: Page, reference: str, memo: Memo) -> PageOpinion: ...
    def score_criteria(self, brief: Brief, page: Page, memo: Memo) -> PageOpinion: ...


def asks_a_chat_model(services: Services) -> bool:
    return services.model is not None or bool(services.settings.chat.current().model)


def brief_of(
    goal: Goal, criteria: Sequence[str] | None = None, constraints: list[str] | None = None
) -> Brief:
    session = goal.session
    covered = {fold(criterion.text) for criterion in session.criteria if criterion.covered}
    texts = criteria or [criterion.text for criterion in session.criteria]
    keys = (key for candidate in session.candidates for key in candidate.attributes)
    own = goal.own_options[:MOST_NAMES_IN_BRIEF]
    names = dict.fromkeys(candidate.name for candidate in session.candidates[:MOST_NAMES_IN_BRIEF])
    return Brief(
        goal_text=session.goal_text,
        constraints=constraints or session.constraints,
        criteria=[Criterion(text=text, covered=fold(text) in covered) for text in texts],
        candidate_names=list(names | dict.fromkeys(option.name for option in own)),
        own_options=own,
        attribute_keys=list(dict.fromkeys(keys)),
    )


def judge_page(
    services: Services, brief: Brief, page: Page, reference: str, *, only_scores: bool = False
) -> PageOpinion:
    judge: object = services.judge
    if not isinstance(judge, KeepsPassages):
        return services.judge.judge_page(brief, page, reference)
    key = text_hash(page.extracted_text)
    known = memos.recall(services.workspace, key)
    memo = dict(known)
    if only_scores:
        opinion = judge.score_criteria(brief, page, memo)
    else:
        opinion = judge.judge_page(brief, page, reference, memo)
    if memo != known:
        memos.keep(services.workspace, key, memo)
    return opinion


@dataclass
class Wave:
    """Some of the pages that are to be judged again."""

    verdicts: list[Verdict] = field(default_factory=list)
    token_use: TokenUse | None = None
    failure: str | None = None


def next_wave(goal: Goal, keys: Sequence[str], services: Services, reference: str) -> Wave:
    wave = Wave()

    def attempt(key: str) -> tuple[Verdict, TokenUse | None] | ModelError:
        try:
            return _verdict(goal, key, services, reference)
        except ModelError as error:
            return error

    def answers() -> Iterator[tuple[Verdict, TokenUse | None] | ModelError]:
        if asks_a_chat_model(services):
            with ThreadPoolExecutor(CALLS_AT_ONCE) as pool:
                yield from pool.map(attempt, keys[:CALLS_AT_ONCE])
            return
        end = time.monotonic() + WAVE_SECONDS
        for key in keys:
            yield attempt(key)
            if wave.failure or time.monotonic() > end:
                return

    for answer in answers():
        if isinstance(answer, ModelError):
            wave.failure = str(answer)
            continue
        verdict, token_use = answer
        wave.verdicts.append(verdict)
        if token_use:
            wave.token_use = token_use + (wave.token_use or TokenUse())
    return wave


def _verdict(
    goal: Goal, key: str, services: Services, reference: str
) -> tuple[Verdict, TokenUse | None]:
    judged, is_whole = goal.pages[key], goal.debts[key].is_whole
    url = judged.record.url
    unscored = [r.text for r in goal.rows if r.wants_scores and r.score(judged.scores) is None]
    try:
        page = services.workspace.folder(goal.session.goal_slug).page(url)
    except CorruptWorkspaceError:
        page = None
    if page is None or not (is_whole or unscored):
        return Verdict(url=url, evaluation=None, is_whole=page is None), None
    brief = brief_of(goal, None if is_whole else unscored)
    opinion = judge_page(services, brief, page, reference, only_scores=not is_whole)
    evaluation, _ = ground(opinion, brief, page)
    if not is_whole:
        claims = [claim for claim in evaluation.claims if claim.criterion]
        named = {claim.option for claim in claims}
        evaluation.claims, evaluation.candidates = claims, []
        evaluation.findings = [f for f in evaluation.findings if f.criterion][:MOST_NEW_FINDINGS]
        evaluation.options = [option for option in evaluation.options if option.name in named]
    return Verdict(url=url, evaluation=evaluation, is_whole=is_whole), opinion.token_use
