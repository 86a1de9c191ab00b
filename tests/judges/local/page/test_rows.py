import pytest
from hypothesis import given
from hypothesis import strategies as st

from goalgraph.domain.words import numbers
from goalgraph.judges.local.page.rows import table_rows
from goalgraph.judges.local.page.skim import skim

FARES = ["Fares – Day pass – Adult: 9 euro; Child: 4 euro"]


def rows(text):
    return table_rows(text, skim(text, "", []), "Fares")


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("table", "wordings"),
    [
        ("| Ticket | Adult | Child |\n|---|---|---|\n| **Day pass** | 9 euro | 4 euro |", FARES),
        ("Ticket\tAdult\tChild\nDay pass\t9 euro\t4 euro\nNight bus\tfree\tfree", FARES),
        ("Adult\tChild\nDay pass\t9 euro\t4 euro", FARES),
        ("Ticket\tPrice\nDay pass\t9 euro", ["Fares – Day pass – Price: 9 euro"]),
        ("Single\t3 euro\nReturn\t5 euro", ["Fares – Single: 3 euro", "Fares – Return: 5 euro"]),
        ("Adult\tChild\tDog\nSingle\t3 euro\t2 euro\nReturn\t5 euro\t4 euro\t1 euro", []),
        ("Single\t3 euro\t2 euro\nReturn\t5 euro\t4 euro", []),
        ("Single\t$3\t$2\nReturn\t$5\t$4", []),
    ],
)
def test_a_value_stands_under_its_own_heading_or_not_at_all(table, wordings, newline):
    text = f"Buy a ticket before you board.\n\n{table}\n\nDogs ride free.".replace("\n", newline)
    assert [row.text for row in rows(text)] == wordings


def test_a_heading_with_a_number_is_quoted_too():
    text = "Ticket\tZone 1\tZone 2\nSingle\t3 euro\t4 euro"
    (row,) = rows(text)
    assert (row.quoted, row.text) == (
        (0, len(text)),
        "Fares – Single – Zone 1: 3 euro; Zone 2: 4 euro",
    )


def test_rows_far_down_a_long_table_get_no_wrong_header():
    lines = (f"Line {number}\t{number} euro\t{number} cent" for number in range(2_000))
    found = rows("Ticket\tAdult\tChild\n" + "\n".join(lines))
    assert found
    assert all("Adult: " in row.text for row in found)


cells = st.sampled_from(["Adult", "Zone 2", "9 euro", "1.5", "", "a|b", "Single"])


@given(st.lists(st.lists(cells, min_size=1, max_size=4).map("\t".join), max_size=6).map("\n".join))
def test_a_row_holds_only_its_quotes_numbers(text):
    for row in rows(text):
        assert set(numbers(row.text)) <= set(numbers(text[slice(*row.quoted)]))
