import pytest
from pydantic import ValidationError

from goalgraph.domain.filing.gate import check, reconciliation
from goalgraph.domain.filing.totals import Record, totals


def test_terms_are_split_and_matched_loosely():
    found = check(
        ["yjs/CRDT", "自動保存（Draft）", "e-mail", "x", "--", "😀", "ＡＢ"],
        "CRDT YJS 自動 保存 draft Email 😀 ab",
    )
    assert (found.atoms, found.missing) == (7, ["ＡＢ"])
    assert not check(["x"], "x").passes()


def test_the_worst_documents_come_first():
    checks = [("a", check(["one"], "one")), ("b", check(["one", "nope", "other"], "one"))]
    lines, passed = reconciliation([("z", "body file not found: b/z.md")], checks, 1.0)
    assert lines[:5] == [
        "ERROR  z: body file not found: b/z.md",
        "FAIL  b  1/3 (33%)  missing: nope, other",
        "PASS  a  1/1 (100%)",
        "",
        "reconciled 3 documents; 1 pass, 2 suspected body swap",
    ]
    assert (lines[-1], passed) == ("  z b", False)
    assert reconciliation([], checks, 0.3)[1]


def test_the_table():
    refused = [{"verdict": "x", "reason": reason} for reason in ("odd", " too-deep ", None)]
    marks = [{"verdict": "0"}, *[{"verdict": "delta"}] * 4, *refused]
    records = [
        {"domain": "dev", "candidates": marks, "recommended_home_in_candidates": True},
        {"domain": "dev", "candidates": [], "recommended_home_in_candidates": None},
        {"candidates": []},
    ]
    lines = totals([Record.model_validate(record) for record in records]).lines()
    assert [line.rstrip() for line in lines[:10]] == [
        "domain       docs  usable  cands  o    tri  x    recall-miss",
        "-----------  ----  ------  -----  ---  ---  ---  -----------",
        "(no domain)  1     0%      0      0%   0%   0%   n/a",
        "dev          2     50%     8      13%  50%  38%  50%",
        "ALL          3     33%     8      13%  50%  38%  50%",
        "",
        "x by reason (overall):",
        "  too-deep       1",
        "  (unspecified)  1",
        "  odd            1",
    ]


@pytest.mark.parametrize("verdict", [" o", "TRI", 0, None, []])
def test_a_verdict_is_matched_exactly(verdict):
    with pytest.raises(ValidationError):
        Record.model_validate({"candidates": [{"verdict": verdict}]})
