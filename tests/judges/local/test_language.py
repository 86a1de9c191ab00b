import pytest

from goalgraph.judges.local.language import is_english, language_of


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("kayak", "en"),
        ("Plan a trip to São Paulo", "en"),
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
