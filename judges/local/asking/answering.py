"""Picks the sentence that answers a question, or finds that none does."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from goalgraph.domain.goals.asking import MOST_NEAREST, AnswerOpinion, Inquiry, Passage, Point
from goalgraph.domain.goals.quotes import is_table_row, visible_words
from goalgraph.domain.text import last_row_cells
from goalgraph.judges.local.asking.options import Options
from goalgraph.judges.local.asking.signs import MOST_RERANKED, fitted_weights, shortlist
from goalgraph.judges.local.language import is_english
from goalgraph.judges.local.models import Models


def answer(inquiry: Inquiry, models: Models) -> AnswerOpinion:
    options, english = Options(inquiry.evidence), is_all_english(inquiry)
    if inquiry.by_option:
        return _by_option(inquiry, options, models, english)
    named = options.named_in(inquiry.question)
    nearest = inquiry.passages[: 2 * MOST_RERANKED]
    found = [passage for passage in nearest if not options.is_about_others(passage, named)]
    opinion = _best(inquiry.question, found, models, english)
    if opinion.points and named and options.subjects_of(opinion.runners_up[0]) == named:
        return replace(opinion, points=[replace(opinion.points[0], option=named[0])])
    return opinion


def is_all_english(inquiry: Inquiry) -> bool:
    """Of the question, and of the pages that the nearest passages are on."""
    urls = {passage.source_url for passage in inquiry.passages[:MOST_NEAREST]}
    pages = (" ".join(p.text for p in inquiry.passages if p.source_url == url) for url in urls)
    return all(map(is_english, (inquiry.question, *pages)))


def _by_option(inquiry: Inquiry, options: Options, models: Models, english: bool) -> AnswerOpinion:
    points, silent = [], []
    for name, found in inquiry.by_option.items():
        question = options.put_to(inquiry.question, name)
        if said := _best(question, found, models, english, name).points:
            points.append(replace(said[0], option=name))
        else:
            silent.append(name)
    return AnswerOpinion(points, silent_on=silent)


def _best(
    question: str, found: Sequence[Passage], models: Models, english: bool, option: str = ""
) -> AnswerOpinion:
    if not found:
        return AnswerOpinion([])
    weights, listed = fitted_weights(english), shortlist(question, found, models, english, option)
    chances = weights.passage.predict(listed.signs)
    order = np.argsort(-chances)[:MOST_NEAREST]
    best = [listed.passages[at] for at in order]
    if weights.answered.predict(listed.overall_signs(chances))[0] < weights.threshold:
        return AnswerOpinion([], best)
    quote = listed.quotes[order[0]]
    return AnswerOpinion([Point(best[:1], _with_column_names(quote, best[0]), quote)], best)


def _with_column_names(quote: str, passage: Passage) -> str:
    """A table's row is retold, since "Price | £299 | £269" does not say whose each is."""
    lines = (passage.heading, *passage.text.splitlines())
    head = next((line for line in lines if is_table_row(line)), quote)
    if "\n" in quote or head.strip() == quote or not is_table_row(quote):
        return ""
    (label, *cells), names = last_row_cells(quote), last_row_cells(head)
    if len(names) < len(cells) or len(cells) < 2:
        return ""
    pairs = zip(names[-len(cells) :], cells, strict=True)
    return visible_words(f"{label}: {'; '.join(f'{cell} ({name})' for name, cell in pairs)}")
