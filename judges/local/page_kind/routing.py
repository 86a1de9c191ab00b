"""From a probe to a route. Operator hints are prose, which only a chat judge can read."""

from goalgraph.domain.page_kind import STRATEGIES, NextProbe, Route, RoutePage
from goalgraph.judges.local.page_kind.quizzes import find_quiz
from goalgraph.judges.local.page_kind.signs import as_words, shows
from goalgraph.judges.local.page_kind.survey import Survey, Verdict, survey
from goalgraph.judges.local.page_kind.walls import INSTRUCTIONS, find_wall


def route_page(request: RoutePage) -> Route:
    page = survey(request.page_probe)
    verdict = (
        _file(page) or find_wall(page, request.url) or _viewer(page, request.url) or find_quiz(page)
    )
    verdict = verdict or _other(page)
    kind = verdict.kind
    is_thin = kind == "unknown" and page.prose_chars <= INSTRUCTIONS
    return Route(
        page_kind=kind,
        confidence=round(verdict.confidence, 2),
        supported_strategies=list(STRATEGIES[kind]),
        evidence=verdict.evidence,
        next_probe_needed=NextProbe(
            interaction_probe=kind == "interactive_quiz",
            network_probe=kind == "api_backed_quiz",
            static_chunk_probe=is_thin or kind in ("static_mcq_page", "paginated_static_quiz"),
        ),
    )


def _file(page: Survey) -> Verdict | None:
    if shows("names.document", as_words(page.media_type)):
        return Verdict("pdf_or_document", 0.99, [f"Its type is {page.media_type}"])
    return None


def _viewer(page: Survey, url: str) -> Verdict | None:
    def is_document(text: str) -> bool:
        words = as_words(text)
        return shows("names.document", words) or shows("names.hosted_document", words)

    shown = [text for text in page.embeds if is_document(text)]
    shown += [m.shown for m in page.marks if shows("keys.embed", m.name) and is_document(m.name)]
    viewers = [mark.shown for mark in page.marked("viewer")]
    # A viewer that has drawn its text layer holds the document's prose as well.
    if viewers and (page.prose_chars <= INSTRUCTIONS or page.marked("text_layer")):
        return Verdict("pdf_or_document", 0.85, [f"It is a document viewer: {viewers[0]}"])
    shown += [text[:150] for text in page.scripts if shows("names.viewer", as_words(text))]
    if shown and page.prose_chars <= INSTRUCTIONS:
        return Verdict("pdf_or_document", 0.85, [f"It shows {shown[0]}, and little else"])
    # A name alone would be a guess, since a login page may answer at the same address.
    if page.media_type or not (page.title or page.marks or page.lengths or page.texts):
        return None
    for name in (page.title, url.partition("?")[0].partition("#")[0]):
        stem, _, ending = name.rpartition(".")
        if stem and len(ending) < 5 and is_document(ending):
            return Verdict("pdf_or_document", 0.7, [f"Its name ends in .{ending}"])
    return None


def _other(page: Survey) -> Verdict:
    if page.prose_chars > INSTRUCTIONS:
        facts = [f"About {page.prose_chars} characters of prose", "No wall, quiz or viewer"]
        return Verdict("unknown", 0.8, facts)
    return Verdict("unknown", 0.3, ["The probe shows little text, and no wall, quiz or viewer"])
