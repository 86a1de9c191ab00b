import pytest

from goalgraph.web.dashboard_views import passage_view

TEXT = """Prices follow.

| Model | Price | Lights |
| --- | --- | --- |
| **Fjord** | 1900 euro | |
| Tarn | 1700 euro | ✓ |

That is all."""
FJORD, TARN = "Fjord · Price: 1900 euro", "Tarn · Price: 1700 euro · Lights: ✓"


@pytest.mark.parametrize(
    ("first", "last", "shown"),
    [
        ("Prices", "all.", ["Prices follow.", FJORD, TARN, "That is all."]),
        ("| **Fjord", "✓ |", [FJORD, TARN]),
        ("| Tarn", "✓ |", [TARN]),
        ("That", "all.", ["That is all."]),
    ],
)
def test_an_answers_passage_shows_each_of_its_rows_under_the_tables_head(first, last, shown):
    start, end = TEXT.index(first), TEXT.index(last) + len(last)
    passage = {"quote": TEXT[start:end], "start": start}
    assert passage_view(passage, TEXT)["shown"].splitlines() == shown
