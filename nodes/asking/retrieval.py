"""Finds the passages of a goal's pages that are nearest a question, by words and by meaning."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from goalgraph.domain.errors import ModelError
from goalgraph.domain.goals.asking import Inquiry, Passage
from goalgraph.domain.goals.events import text_hash
from goalgraph.domain.goals.fold import Goal
from goalgraph.domain.goals.session import PageRecord
from goalgraph.domain.search_terms import telling_phrases
from goalgraph.judges.local.asking.options import Options
from goalgraph.judges.local.asking.passages import cut_page, embed_passages
from goalgraph.judges.local.language import is_english
from goalgraph.judges.local.models import Embedder, Models
from goalgraph.nodes.goals.judging import asks_a_chat_model
from goalgraph.nodes.services import Services
from goalgraph.storage import memos
from goalgraph.storage.index import page_version, with_index
from goalgraph.storage.passage_index import ENGLISH, MULTILINGUAL, NO_MODEL, PassageIndex

MOST_PASSAGES = 200
MOST_FOR_AN_OPTION = 40
RANK_OFFSET = 20
"""Of reciprocal rank fusion: the smaller, the more a first place counts."""
PAGES_WORTH_A_NOTICE = 30

logger = logging.getLogger(__name__)


@dataclass
class Retrieval:
    goal: Goal
    question: str
    services: Services
    warnings: list[str] = field(default_factory=list)

    def inquiry(self) -> Inquiry:
        slug = self.goal.session.goal_slug
        return with_index(self.services.workspace, lambda db: self._ask(PassageIndex(db, slug)))

    def _ask(self, index: PassageIndex) -> Inquiry:
        read_by = self._bring_up_to_date(index)
        titles = {page.url: page.title or "" for page in self.goal.session.pages}
        stored, unread = {}, set(read_by)
        for model in self._usable_models:
            stored[model] = index.vectors(model, unread)
            unread = {url for url in unread if model not in read_by[url]}

        def nearest(question: str, limit: int) -> list[Passage]:
            rankings = [index.by_words(telling_phrases(question), limit)]
            cosines: dict[int, float] = {}
            for model, (ids, vectors) in stored.items():
                if ids and (embedder := self._embedder(model)):
                    asked = embedder.embed([question])[0]
                    fits = np.einsum("pd,d->p", vectors.reshape(len(ids), -1), asked)
                    cosines |= {ids[at]: fits[at] for at in np.argsort(-fits)[:limit]}
            rankings.append(sorted(cosines, key=lambda row_id: -cosines[row_id]))
            passages = index.passages(_fused(rankings)[:limit], titles)
            return list({p.text: p for p in reversed(passages)}.values())[::-1]

        options = Options(self.goal.evidence)
        by_option = {}
        for name in options.asked_about(self.question):
            found = nearest(options.put_to(self.question, name), MOST_FOR_AN_OPTION)
            by_option[name] = [each for each in found if name in options.subjects_of(each)]
        passages = nearest(self.question, MOST_PASSAGES)
        return Inquiry(self.question, self.goal.evidence, passages, by_option)

    def _bring_up_to_date(self, index: PassageIndex) -> dict[str, set[str]]:
        """Gives the models that have read each page."""
        session = self.goal.session
        folder = self.services.workspace.folder(session.goal_slug)
        versions = {page.url: page_version(folder, page) for page in session.pages}
        read_by, usable = index.keep_only(versions), set(self._usable_models)
        new = [page for page in session.pages if usable.isdisjoint(read_by.get(page.url, ()))]
        if len(new) >= PAGES_WORTH_A_NOTICE:
            logger.info("Indexing %d pages for questions. This happens once.", len(new))
        lacking = 0
        for page in new:
            if text := folder.text(page.url):
                self._add(index, page, versions[page.url], text)
            else:
                lacking += 1
        if lacking:
            self.warnings.append(
                f"The text of {lacking} of the {len(versions)} pages is not stored or is damaged, "
                "so the answer does not draw on it."
            )
        return index.keep_only(versions) if new else read_by

    def _add(self, index: PassageIndex, page: PageRecord, version: str, text: str) -> None:
        cuts = cut_page(page.url, page.title or "", text)
        model = ENGLISH if ENGLISH in self._usable_models and is_english(text) else MULTILINGUAL
        vectors = {}
        if embedder := self._embedder(model):
            workspace, key = self.services.workspace, text_hash(text)
            known = memos.recall(workspace, key)
            memo = dict(known)
            vectors = embed_passages(cuts, embedder, memo)
            if memo != known:
                memos.keep(workspace, key, memo)
        passages = [cut.passage for cut in cuts]
        index.add(page.url, version, passages, model if embedder else NO_MODEL, vectors)

    @cached_property
    def _usable_models(self) -> list[str]:
        """An English question can be put to a page in any language through either model."""
        return [ENGLISH, MULTILINGUAL] if is_english(self.question) else [MULTILINGUAL]

    @cached_property
    def _embedders(self) -> dict[str, Embedder | None]:
        return {}

    def _embedder(self, model: str) -> Embedder | None:
        """None if it cannot be had, since a chat model can still answer from a word search."""
        if model not in self._embedders:
            settings = self.services.settings
            try:
                models = Models(settings.model_dir, settings.cache_dir)
                self._embedders[model] = models.embedder(english=model == ENGLISH)
            except ModelError as error:
                if not asks_a_chat_model(self.services):
                    raise
                self._embedders[model] = None
                self.warnings.append(f"Passages were sought by their words alone. {error}")
        return self._embedders[model]


def _fused(rankings: Sequence[Sequence[int]]) -> list[int]:
    scores: dict[int, float] = defaultdict(float)
    for ranking in rankings:
        for rank, row_id in enumerate(ranking):
            scores[row_id] += 1 / (RANK_OFFSET + rank)
    return sorted(scores, key=lambda row_id: -scores[row_id])
