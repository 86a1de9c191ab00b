import numpy as np

from goalgraph.domain.goals.opinions import Brief
from goalgraph.domain.goals.page import Page
from goalgraph.judges.local.page.reading import read


def test_a_span_keeps_its_own_meaning_within_a_passage(models):
    said = ["The café serves espresso and cake.", "Trains leave the station every hour."]
    text = f"## Around town\n\n{' '.join(said)}"
    page = Page(url="https://example.org", extracted_text=text)
    reading = read(Brief(goal_text="Visit the town"), page, models)
    spans = reading.spans([(0, text.index(each), text.index(each) + len(each)) for each in said])
    alone = reading.embedder.embed(said)
    assert np.diff([*spans.starts, len(spans.tokens)]).tolist() == (
        reading.embedder.count_tokens(said)
    )
    assert (spans.vectors @ alone.T).argmax(axis=1).tolist() == [0, 1]
