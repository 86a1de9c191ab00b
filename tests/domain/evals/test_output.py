from datetime import date

from hypothesis import given
from hypothesis import strategies as st

from goalgraph.domain.evals.contract import Evaluation
from goalgraph.domain.evals.output import Output
from goalgraph.domain.evals.report import log_entry

ENTRY = log_entry(Evaluation(today="2026-03-10", results=[], coverage_gaps=[], recommendations=[]))
TEXTS = st.text("ab #-\n", max_size=12)


def read(stored):
    return Output.without_own_entries("log.md", stored, date(2026, 3, 10))


@given(TEXTS, st.integers(1, 3))
def test_a_log_reads_exactly_as_before_we_added_to_it(text, runs):
    output = read(text + f"\n{ENTRY}" * runs)
    assert (output.text, output.only_ours) == (text, False)


@given(st.lists(TEXTS, min_size=1, max_size=4))
def test_what_others_add_later_keeps_its_words_and_its_line(pieces):
    stored = "".join(f"{piece}\n{ENTRY}" for piece in pieces) + "- X"
    output = read(stored)
    assert output.text.split() == " ".join([*pieces, "- X"]).split()
    assert output.line_at(output.text.index("X")) == stored.count("\n") + 1


def test_a_log_that_we_made_is_ours_until_another_writes_in_it():
    assert read(f"{ENTRY}\n{ENTRY}").only_ours
    assert not read(f"{ENTRY}- ran\n").only_ours
