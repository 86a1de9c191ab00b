import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from goalgraph.domain.text import markdown_text, one_line, shorten

signs = st.sampled_from([*"*_`[]()<>!#|~&;\\-+=. \n1a", "&amp;", "<b>", "http://x", "\x1b"])


@given(st.lists(signs, max_size=20).map("".join))
def test_markdown_shows_any_text_as_it_is(text):
    tokens = MarkdownIt("js-default", {"html": True}).parse(f"- {markdown_text(text)}")
    inline = [child for token in tokens for child in token.children or ()]
    assert {token.tag for token in tokens} <= {"ul", "li", "p", ""}
    assert {child.type for child in inline} <= {"text"}
    assert "".join(child.content for child in inline) == one_line(text)


def test_ordinary_text_is_not_escaped():
    text = "key_spec 500 Wh (R&D), $1,850.50 - 3.5%"
    assert markdown_text(text) == text


def test_one_line_leaves_nothing_that_drives_a_terminal():
    assert one_line("a\x1b[31m\r\nb\x9b\u202ec\u2028d") == "a [31m b c d"


@pytest.mark.parametrize(
    ("text", "short"),
    [("it costs 12345 euro", "it costs…"), ("价格是非常高的12345元整", "价格是非常高的…")],
)
def test_shorten_never_cuts_a_number(text, short):
    assert shorten(text, 12) == short
