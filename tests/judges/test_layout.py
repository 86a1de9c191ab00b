from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from goalgraph.judges.layout import MAX_SENTENCE_CHARS, Span, split_sections, split_sentences


def sentences(text):
    return [sentence.of(text) for sentence in split_sentences(text)]


def headings(text):
    return [section.heading.of(text) for section in split_sections(text) if section.heading]


@pytest.mark.parametrize(
    "expected",
    [
        ["Dr. Lee paid 3.5 dollars, e.g. in cash.", "Nobody minded."],
        ["It draws 5 W.", "That is little."],
        ['She said "stop."', "Then she left!"],
        ["Wir ziehen am 3. Mai um.", "Das kostet ca. 900 Euro."],
    ],
)
def test_only_a_real_full_stop_ends_a_sentence(expected):
    assert sentences(" ".join(expected)) == expected


def test_chinese_and_japanese_need_no_spaces():
    assert sentences("先把水烧开。再放面！猫が好きです。") == [
        "先把水烧开。",
        "再放面！",
        "猫が好きです。",
    ]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("heading", ["## Range", "Range\n-----", "Range\n", "Range"])
def test_headings_are_found_marked_or_bare(heading, newline):
    text = f"An opening line.\n\n{heading}\nThe battery lasts 71 km.\n".replace("\n", newline)
    assert headings(text) == ["Range"]
    assert sentences(text) == ["An opening line.", "The battery lasts 71 km."]


def test_a_hard_wrapped_sentence_stays_whole():
    text = "The battery lasted for a whole week of riding up and\ndown the hills. Good."
    assert sentences(text) == [text.removesuffix(" Good."), "Good."]


def test_lists_tables_and_code_are_told_from_prose():
    text = "Facts:\n\n- light\n2. cheap\n\n| a | b |\n|---|---|\n\n```\n# not a heading\n```\n"
    assert [(each.of(text), each.kind) for each in split_sentences(text)] == [
        ("Facts:", "prose"),
        ("light", "item"),
        ("cheap", "item"),
        ("| a | b |", "row"),
        ("# not a heading", "code"),
    ]


def test_a_huge_line_is_cut_up_and_nothing_is_lost():
    pieces = sentences("a" * 200_000)
    assert max(map(len, pieces)) == MAX_SENTENCE_CHARS
    assert sum(map(len, pieces)) == 200_000


def test_a_part_keeps_the_offsets_of_the_whole():
    text = "First one.\n\nSecond one.\n\nThird one."
    [section] = split_sections(text, Span(12, 24))
    assert section.of(text) == "Second one."


@given(st.text(alphabet="aB1 .\n\r\t#-|`>。猫:"))
def test_sentences_are_trimmed_ordered_and_apart(text):
    found = split_sentences(text)
    assert all(each.of(text) and each.of(text) == each.of(text).strip() for each in found)
    assert all(before.end <= after.start for before, after in pairwise(found))
