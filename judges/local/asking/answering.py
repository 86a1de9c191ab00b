"""Picks the sentence that answers a question, or finds that none does."""

from goalgraph.domain.goals.asking import MOST_NEAREST, AnswerOpinion, Inquiry, Point
from goalgraph.judges.local.asking.options import Options
from goalgraph.judges.local.asking.signs import MOST_RERANKED, Query, fitted_weights, shortlist
from goalgraph.judges.local.language import is_english
from goalgraph.judges.local.models import Models


def answer(inquiry: Inquiry, models: Models) -> AnswerOpinion:
    options, english = Options(inquiry.evidence), is_all_english(inquiry)
    points, nearest, silent = [], [], []
    for query in queries(inquiry, options):
        listed = shortlist(query, options, models, english)
        lines, is_answered = listed.choose(fitted_weights(english))
        if is_answered:
            best, names = lines[0], query.names
            is_own = query.is_one_of_several or (names and best.subjects == {*names})
            option = names[0] if is_own else None
            points.append(Point([best.passage], best.retold, best.quote, option))
        if not query.is_one_of_several:
            nearest = list(dict.fromkeys(line.passage for line in lines))[:MOST_NEAREST]
        elif not is_answered:
            silent += query.names
    return AnswerOpinion(points, nearest, silent)


def queries(inquiry: Inquiry, options: Options) -> list[Query]:
    """One for each option, if the question is about several."""
    question, matter = inquiry.question, options.without_names(inquiry.question)
    if inquiry.by_option:
        return [
            Query(options.put_to(question, name), matter, [name], found, is_one_of_several=True)
            for name, found in inquiry.by_option.items()
        ]
    names, nearest = options.named_in(question), inquiry.passages[: 2 * MOST_RERANKED]
    found = [passage for passage in nearest if not options.is_about_others(passage, names)]
    return [Query(question, matter, names, found)]


def is_all_english(inquiry: Inquiry) -> bool:
    """Of the question, and of the pages that the nearest passages are on."""
    urls = {passage.source_url for passage in inquiry.passages[:MOST_NEAREST]}
    pages = (" ".join(p.text for p in inquiry.passages if p.source_url == url) for url in urls)
    return all(map(is_english, (inquiry.question, *pages)))
