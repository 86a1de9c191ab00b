import pytest

from goalgraph.judges.local.language import goal_language, is_english, language_of


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("kayak", "en"),
        ("Plan a trip to São Paulo", "en"),
        ("MIT vs Stanford", "en"),
        ("Des Moines dentist", "en"),
        ("Rio de Janeiro carnival", "en"),
        ("Crème brûlée recipe", "en"),
        ("Comprare una bici", "other"),
        ("Gitarre lernen", "de"),
        ("Aprender guitarra", "es"),
        ("Choisir un vélo", "fr"),
        ("学习吉他", "zh"),
        ("ギターを学ぶ", "ja"),
        ("Купить ноутбук", "other"),
    ],
)
def test_a_short_goal_gives_its_language_away(text, language):
    assert language_of(text) == language
    assert is_english(text) == (language == "en")


@pytest.mark.parametrize(
    ("text", "language"),
    [("Günstige Kfz-Versicherung", "de"), ("Vélo électrique", "fr"), ("Купить ноутбук", "en")],
)
def test_a_goal_is_answered_in_a_language_that_we_write(text, language):
    assert goal_language(text) == language
