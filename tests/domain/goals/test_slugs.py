import pytest
from hypothesis import given
from hypothesis import strategies as st

from goalgraph.domain.goals.slugs import check_slug, slugify


@pytest.mark.parametrize(
    ("goal", "slug"),
    [
        ("Choose an e-bike under $2000!", "choose-an-e-bike-under-2000"),
        ("  snake_case & spaces  ", "snake-case-spaces"),
        ("Wärmepumpe wählen", "wärmepumpe-wählen"),
        ("Wa\u0308rmepumpe", "wärmepumpe"),
        ("学做菜，从零开始", "学做菜-从零开始"),
        ("हिंदी सीखें", "हिंदी-सीखें"),
        ("../../etc/passwd", "etc-passwd"),
        ("☀️ ?!", "goal"),
        ("a" * 59 + " b", "a" * 59),
    ],
)
def test_slugify(goal, slug):
    assert slugify(goal) == slug


@given(st.text(max_size=200))
def test_any_goal_gives_a_safe_and_stable_slug(goal):
    slug = slugify(goal)
    assert 0 < len(slug) <= 60
    assert all(slug.split("-"))
    assert check_slug(slug) == slug == slug.lower()
    assert slugify(slug) == slug


@given(st.lists(st.from_regex(r"[a-z0-9]{1,8}", fullmatch=True), min_size=1, max_size=6), st.data())
def test_each_run_of_other_characters_is_one_hyphen(words, data):
    gaps = st.text(" _-/.!—🚲\n", min_size=1)
    goal = "".join(data.draw(gaps) + word.upper() for word in words)
    assert slugify(goal) == "-".join(words)


@pytest.mark.parametrize(
    "slug",
    ["", ".", "..", "../x", "/tmp/x", "a/b", "a\\b", "C:x", "a\0", "x" * 256, "active-goal.json"],
)
def test_a_slug_is_one_plain_folder_name(slug):
    with pytest.raises(ValueError, match="folder"):
        check_slug(slug)
