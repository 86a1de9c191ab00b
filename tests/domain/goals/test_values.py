from goalgraph.domain.goals.session import Candidate
from goalgraph.domain.goals.values import sourced_values


def test_a_cell_keeps_the_commonest_values_and_counts_the_rest():
    prices = [*range(1, 9), 8, 8, 8, None]
    mentions = [{"source_url": f"u{n}", "attributes": {"price": p}} for n, p in enumerate(prices)]
    candidate = Candidate(name="Alto", attributes={"price": 1, "size": None}, mentions=mentions)
    values = sourced_values(candidate, "price")
    assert list(values) == ["1", "2", "3", "4", "8", "and 3 more"]
    assert values["8"] == ["u7", "u8", "u9"]
    assert sourced_values(candidate, "size") == {}
