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


def outcome(match):
    return match and (match.span(), match.groups())


@settings(max_examples=500)
@given(PATTERNS, st.text("abAéÉ1²_ \n{}e\u0301\x1c", min_size=1, max_size=8))
def test_a_pattern_finds_what_it_finds_in_re(pattern, text):
    try:
        # Behind an empty choice, since re's shortcut for a leading set ignores a scoped (?a:).
        expected = re.search(f"(?:|){pattern}", text)
    except re.error:
        assume(False)
    assert outcome(search(pattern, text)) == outcome(expected)


@pytest.mark.parametrize(
    ("pattern", "text"),
    [
        ("cost{e}", "anything"),
        ("cost{e}", "the cost{e}"),
        (r"\${d}", "a ${d}"),
        ("[[:cntrl:]]", "\t c]"),
        (r"\w+", "m² e\u0301"),
        (r"e\b", "e\u0301"),
        (r"a\sb", "a\x1fb"),
        (r"(?x) a {1, 2} # [ b", "aa a{1,2}"),
        (r"(?i)(?P<n>straße) (?P=n)", "STRASSE STRASSE Straße STRAßE"),
        (r"(?ai)é|k", "É\u212a K"),
        (r"(?i)[h-j]+", "ıİiI"),
        (r"a++a|\Bb", "aab"),
    ],
)
def test_where_the_engines_differ_re_decides(pattern, text):
    assert outcome(search(pattern, text)) == outcome(re.search(pattern, text))


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ("(open", "position 0"),
        (r"\p{L}", "bad escape"),
        ("(?<=a+)b", "fixed-width"),
        ("\bword\b", "backspace"),
        ("((a{999}){999}){999}", "repetitions"),
        ("a{99999999999999999999}", "too large"),
        ("(" * 2000 + ")" * 2000, "nested"),
        ("a" * 10_001, "longer"),
        ("key-[_[:digit:]]+", "only grep knows"),
    ],
    ids=range(9),
)
def test_a_bad_pattern_says_why(pattern, cause):
    with pytest.raises(PatternError, match=cause):
        search(pattern, "text")


def test_a_runaway_search_is_stopped_off_the_main_thread(monkeypatch):
    monkeypatch.setattr(patterns, "SEARCH_SECONDS", 0.05)
    with ThreadPoolExecutor() as pool, pytest.raises(PatternError, match="ran for more"):
        pool.submit(search, "(a|aa)+$", "a" * 200 + "!").result()
