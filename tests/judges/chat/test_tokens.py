from hypothesis import given
from hypothesis import strategies as st

from goalgraph.judges.chat.tokens import clip, clip_all, count_tokens


@given(st.text(), st.integers(-5, 60))
def test_a_clipped_text_fits_and_is_a_beginning(text, tokens):
    kept = clip(text, tokens)
    assert count_tokens(kept) <= max(tokens, 0)
    assert text.startswith(kept.removesuffix("…"))


def test_the_longest_texts_give_way():
    short, long = clip_all(["Price", "word " * 500], 50)
    assert short == "Price"
    assert 40 < count_tokens(long) < 50


def test_digits_and_han_characters_count_for_more_than_english():
    assert count_tokens("1234567890") == 10
    assert count_tokens("電池の持ち") > 2 * 5
    assert count_tokens("It is the best of the bikes") == 7
