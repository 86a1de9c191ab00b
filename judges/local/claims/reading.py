"""One page, with the goal that it is read for and the models that suit its language."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from urllib.parse import urlsplit

import numpy as np

from goalgraph.domain.goals.names import name_key
from goalgraph.domain.goals.opinions import Brief
from goalgraph.domain.goals.page import Page
from goalgraph.judges.local.claims.outline import Line, outline, page_date, plain, speakers
from goalgraph.judges.local.language import is_english
from goalgraph.judges.local.models import Embedder, Models, Vectors

COMMONEST_RANK = 1_000
RAREST_RANK = 128_000
SAMPLE_CHARS = 4_000
SHORT_PAGE_CHARS = 2_000
MOST_INFERENCES = 7


@dataclass(frozen=True)
class Reading:
    brief: Brief
    page: Page
    models: Models
    _rarities: dict[str, float] = field(default_factory=dict)

    @cached_property
    def lines(self) -> list[Line]:
        return self._turns or self._outline

    @property
    def is_thread(self) -> bool:
        return self._turns is not None

    @cached_property
    def _outline(self) -> list[Line]:
        return outline(self.page.extracted_text)

    @cached_property
    def _turns(self) -> list[Line] | None:
        return speakers(self.page, self._outline)

    @cached_property
    def title(self) -> str:
        return plain(self.page.title[:200])

    @cached_property
    def date(self) -> str | None:
        return page_date(self.page, self.lines)

    @cached_property
    def page_is_english(self) -> bool:
        return is_english(" ".join(line.text for line in self.lines)[:SAMPLE_CHARS])

    @cached_property
    def english(self) -> bool:
        """Whether the goal is too."""
        return self.page_is_english and is_english(self.brief.goal_text)

    @property
    def is_short(self) -> bool:
        return len(self.page.extracted_text) <= SHORT_PAGE_CHARS

    @property
    def most_inferences(self) -> int:
        """A short page leaves more of its time to the inference model."""
        return MOST_INFERENCES * (3 if self.is_short else 1)

    @cached_property
    def embedder(self) -> Embedder:
        return self.models.embedder(english=self.english)

    def is_site_of(self, names: Sequence[str]) -> bool:
        host = urlsplit(self.page.url.replace("[", "").replace("]", "")).hostname or ""
        labels = {name_key(label) for label in host.split(".")[:-1]}
        forms = (form for name in names for form in (name, re.split("[ -]", name)[0]))
        return any(name_key(form) in labels for form in forms)

    def by_length(self, rows: Sequence[Sequence[float]]) -> Vectors:
        """Features twice over, so that a head can weigh them otherwise on a long page."""
        features = np.array(rows, np.float32)
        return np.hstack([features, features * (not self.is_short)])

    def likeness(self, texts: Sequence[str], others: Sequence[str]) -> Vectors:
        """Cosines, by text and other."""
        return np.asarray(np.einsum("td,od->to", *map(self.embedder.embed, (texts, others))))

    def likeness_in_pairs(self, pairs: Sequence[tuple[str, str]]) -> Vectors:
        sides = (self.embedder.embed([pair[side] for pair in pairs]) for side in (0, 1))
        return np.asarray(np.einsum("nd,nd->n", *sides))

    def rarity(self, word: str) -> float:
        """From 0 to 1, and above 1 for a word that the model's vocabulary lacks.

        Both cased vocabularies are in order of frequency, so they serve as word lists.
        """
        if word not in self._rarities:
            self._rarities[word] = self._rarity(word)
        return self._rarities[word]

    def _rarity(self, word: str) -> float:
        model = self.models.reader() if self.english else self.embedder
        (encoding,) = model.bert.tokenizer.encode_batch([word], add_special_tokens=False)
        if len(encoding.ids) != 1:
            return 1.2 if re.search(r"[^\W\d]", word) else 0.0
        rank = min(max(encoding.ids[0], COMMONEST_RANK), RAREST_RANK)
        return math.log(rank / COMMONEST_RANK) / math.log(RAREST_RANK / COMMONEST_RANK)
