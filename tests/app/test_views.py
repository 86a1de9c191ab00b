import json

from support import cli, send_opinion

RULED = {"option": "Alto", "constraint": "under 2000 euro", "status": "met"}


def shown(*arguments):
    return " ".join(cli(*arguments).stdout.decode().split())


def test_status_shows_the_leader_and_each_cells_words_with_a_numbered_source(started):
    praise = {"option": "Alto", "criterion": "Brakes", "stance": "for"}
    send_opinion(started, 1, {"quote": "The Alto is 900 euro."} | RULED)
    send_opinion(started, 2, {"quote": "The Alto stops [red]well."} | praise)
    status = shown("status")
    assert "Best so far: Alto" in status
    assert "under 2000 euro ✓ met “The Alto is 900 euro.” [1]" in status
    assert "Brakes + for “The Alto stops [red]well.” [2]" in status
    assert "[2] A review https://example.org/2" in status


def test_another_clients_odd_wrap_up_is_still_shown(started):
    started.ask("create_wrap_up")
    odd = {"candidates_compared": [{"attributes": {"price": "$5"}, "mentions": "none"}]}
    started.path("wrap-up.json").write_text(json.dumps(odd))
    assert "$5" in shown("wrap-up")
