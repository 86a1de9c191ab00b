from rich.console import Console

from goalgraph.cli.views import checklist


def test_a_checklist_keeps_its_words_whole_in_forty_columns(monkeypatch, capsys):
    monkeypatch.setenv("COLUMNS", "40")
    text = "Spare part and accessory availability"
    criterion = {"text": text, "covered": False, "best_relevance": 0.2, "sources": 0}
    Console().print(*checklist({"criteria": [criterion]}))
    assert set(text.split()) <= set(capsys.readouterr().out.split())
