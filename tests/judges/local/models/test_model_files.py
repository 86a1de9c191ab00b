import pytest

from goalgraph.domain.errors import ModelError
from goalgraph.judges.local.models import Models
from goalgraph.judges.local.models.files import FILE_NAMES


def test_a_folder_without_the_model_says_what_to_put_there(tmp_path):
    with pytest.raises(ModelError, match=r"all-MiniLM-L6-v2 does not hold config\.json"):
        Models(tmp_path, tmp_path).embedder(english=True)


def test_damaged_files_are_named(tmp_path):
    folder = tmp_path / "all-MiniLM-L6-v2"
    folder.mkdir()
    for name in FILE_NAMES:
        (folder / name).write_text("damaged")
    with pytest.raises(ModelError, match="cannot be loaded"):
        Models(tmp_path, tmp_path).embedder(english=True)


def test_like_meanings_lie_close(models):
    bike, bicycle, soup = models.embedder(english=True).embed(
        ["The bike is cheap.", "This bicycle costs little.", "Stir the soup slowly."]
    )
    assert bike @ bicycle > 0.6 > 0.2 > bike @ soup


def test_the_reranker_prefers_an_answer_to_a_passage_on_the_same_subject(models):
    answer, aside, other = models.reranker().score(
        "How heavy is the bike?",
        ["The bike weighs 14 kg.", "The bike comes in red and blue.", "Stir the soup. " * 400],
    )
    assert answer > 0 > aside > other
