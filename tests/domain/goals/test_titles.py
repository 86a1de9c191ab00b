import pytest

from goalgraph.domain.goals.page import NewPage


@pytest.mark.parametrize(
    ("given", "title"),
    [
        ('<img src="a>b.png" alt=Logo> Fjord review', "Fjord review"),
        ("Fjord review <img src=https://example.org/cut-o", "Fjord review"),
        ("<h1 class=a><b>Fjord</b><br>review</h1><!-- b -->", "Fjord review"),
        ("Fjord<script>track()</script> review", "Fjord review"),
        ("Vec<T> and the <table> element", "Vec<T> and the <table> element"),
        ("Bikes <15 kg, or a < b and c > d", "Bikes <15 kg, or a < b and c > d"),
    ],
)
def test_a_title_loses_its_markup_and_keeps_its_wording(given, title):
    assert NewPage(url="https://example.org/", title=given, extracted_text="A bike.").title == title
