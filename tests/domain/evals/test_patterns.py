import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from goalgraph.domain.evals import patterns
from goalgraph.domain.evals.patterns import PatternError, search

pytestmark = pytest.mark.filterwarnings("ignore::FutureWarning")

ATOMS = r"a b A é É 1 . \w \W \s \S \d \D [ab] [^a] [^\W_] [a-c\d] [^\Sa] \n { } {e} ^ $ \b \Z \1"
SHAPES = """{}{} {}|{} ({}){} (?:{})*{} (?:{})+?{} (?:{}){{,2}}{} (?>{}){} (?={}){} (?<!{}){}
(?i:{}){} (?ms:{}{}) {}(?a:{}) (a)?(?(1){}|{})"""
PATTERNS = st.recursive(
    st.sampled_from(ATOMS.split()),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(SHAPES.split()),
        inner,
        inner,
    ),
    max_leaves=5,
)


def outcome(match, groups=0):
    return match and [(match.span(group), match[group] or "") for group in range(groups + 1)]


@settings(max_examples=100)
@given(PATTERNS, st.text("abAéÉ1²_ \n{}e\u0301\x1c", min_size=1, max_size=8))
def test_a_pattern_finds_what_it_finds_in_re(pattern, text):
    try:
        expected = re.compile(pattern)
    except re.error:
        assume(False)
    assert outcome(search(pattern, text), expected.groups) == outcome(
        expected.search(text), expected.groups
    )


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ("(open", "position 0"),
        (r"\p{L}", "bad escape"),
        ("(?<=a+)b", "fixed-width"),
        ("\bword\b", "backspace"),
        ("a{99999999999999999999}", "too large"),
        ("(" * 2000 + ")" * 2000, "nested"),
        ("a" * 10_001, "longer"),
        ("key-[_[:digit:]]+", "only grep knows"),
    ],
    ids=range(8),
)
def test_a_bad_pattern_says_why(pattern, cause):
    with pytest.raises(PatternError, match=cause):
        search(pattern, "text")


def test_a_runaway_search_is_stopped_off_the_main_thread(monkeypatch):
    monkeypatch.setattr(patterns, "SEARCH_SECONDS", 0.05)
    with ThreadPoolExecutor() as pool, pytest.raises(PatternError, match="ran for more"):
        pool.submit(search, "(a|aa)+$", "a" * 200 + "!").result()
    assert search("!", "a" * 200 + "!").span() == (200, 201)
