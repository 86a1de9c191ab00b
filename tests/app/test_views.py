from rich.console import Console

from goalgraph.cli import views


def shown(*candidates):
    console = Console(width=200)
    with console.capture() as output:
        for part in views.wrap_up({"candidates_compared": candidates}):
            console.print(part)
    return output.get()


def test_every_value_is_shown_with_its_source_where_pages_differ():
    mentions = [
        {"source_url": "https://a.example/1", "attributes": {"price": "$5", "weight": "2 kg"}},
        {"source_url": "https://b.example/2", "attributes": {"price": "$6", "weight": "2 kg"}},
    ]
    table = shown({"name": "Alto", "attributes": mentions[0]["attributes"], "mentions": mentions})
    assert "price: $5 (a.example); $6 (b.example)" in table
    assert "2 kg (" not in table


def test_a_constraint_is_shown_as_unknown_where_a_rival_settles_it():
    def candidate(name, status):
        rows = [("cheap", status), ("quiet", "unknown")]
        return {"name": name, "constraints": [{"constraint": c, "status": s} for c, s in rows]}

    table = shown(candidate("Alto", "met"), candidate("Brisa", "unknown"))
    assert "cheap: unknown" in table
    assert "quiet" not in table


def test_another_clients_odd_candidate_is_still_shown():
    assert "price: $5" in shown({"attributes": {"price": "$5"}, "mentions": "none"})
