import pytest
from hypothesis import given
from hypothesis import strategies as st

from goalgraph.domain.quantities import read_quantities


@pytest.mark.parametrize(
    ("text", "low", "high", "kind", "times_a_year"),
    [
        ("1,850 euro", 1850, 1850, "EUR", None),
        ("1.850,00 €", 1850, 1850, "EUR", None),
        ("€1 850", 1850, 1850, "EUR", None),
        ("$20 CAD", 20, 20, "CAD", None),
        ("$4.99/user/month", 4.99, 4.99, "USD", 12),
        ("$4 each month", 4, 4, "USD", 12),
        ("a monthly fee of £5", 5, 5, "GBP", 12),
        ("月額500円", 500, 500, "JPY", 12),
        ("$80-120k", 80_000, 120_000, "USD", None),
        ("costs 500 pounds", 500, 500, "GBP", None),
        ("weighs 10 pounds", 4.536, 4.536, "mass", None),
        ("17,5 kg", 17.5, 17.5, "mass", None),
        ("110 MB/s", 880, 880, "data_rate", None),
        ("4.5/5", 0.9, 0.9, "marks", None),
        ("4 bays", 4, 4, "bay", None),
    ],
)
def test_an_amount_is_read_with_its_unit_and_period(text, low, high, kind, times_a_year):
    (found,) = read_quantities(text)
    assert (found.low, found.high) == pytest.approx((low, high), rel=1e-3)
    assert (found.unit or found.dimension, found.times_a_year) == (kind, times_a_year)


@pytest.mark.parametrize("text", ["the X200 m", "on 3/5/2020", "5G", "version 1.2.3", "9" * 5000])
def test_other_numbers_are_no_amounts(text):
    assert read_quantities(text) == []


@given(
    st.lists(st.sampled_from([*"019.,-/ $€k²٣İ", "kg", " to ", "a month", "ſ", "K"])).map("".join)
)
def test_what_is_read_stands_in_the_text(text):
    for found in read_quantities(text):
        assert text[found.start : found.end] == found.written
        assert found.low <= found.high
