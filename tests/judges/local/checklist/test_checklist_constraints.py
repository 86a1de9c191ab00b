import pytest


@pytest.mark.parametrize(
    ("goal", "constraint", "expected"),
    [
        ("Adopt a greyhound", "have a cat", "Greyhound behaviour around cats"),
        ("Visit Norway", "have a cat", "Cat-friendly stays and transport in Norway"),
        ("Buy a desk", "I am 195 cm tall", "Desk fit for someone 195 cm tall"),
        ("Buy a fridge", "Must be quiet!", "Measured fridge noise levels in decibels"),
        ("Buy a fridge", "quiet, 38 dB", "Measured fridge noise levels in decibels (38 dB)"),
        ("Buy a tent", "I can't lift anything heavy", "Measured tent weight and ease of carrying"),
        ("Treat my acne", "I'd prefer not to take pills", "Acne results achievable without pills"),
        ("Learn the cello", "30 minutes a day", "Cello practice plan for 30 minutes a day"),
        ("Buy a house", "$70k salary", "Home affordability on an income of $70k"),
        ("Buy a tent", "I wear glasses", "Tent fit for people who wear glasses"),
        ("Buy a tent", "steep slope", "Tent suitability for a steep slope"),
        ("Find a daycare", "open 24/7", "Childcare options available 24/7"),
        ("Buy an e-bike", "lighter than 18 kg", "E-bike options lighter than 18 kg"),
        ("Buy a desk", "no wider than 2 m", "Desk options no wider than 2 m"),
        ("Hire a van", "back by 6 pm", "Van options that meet “back by 6 pm”"),
        ("Eine Waschmaschine kaufen", "leise", "Gemessene Lautstärke im Betrieb"),
        ("想养一只猫", "白天要上班", "上班期间的宠物照料"),
        ("マラソンを完走したい", "膝が痛いです", "膝に負担をかけない方法"),
    ],
)
def test_a_constraint_becomes_what_an_expert_would_look_up(write, goal, constraint, expected):
    assert expected in write(goal, constraint).criteria


def test_an_unknown_constraint_keeps_its_key_phrase_and_not_its_sentence(write):
    criteria = write("Buy a sofa", "it would be odd if it had no brass claw feet").criteria
    (own,) = [text for text in criteria if "brass claw feet" in text]
    assert "would" not in own


def test_two_concepts_in_one_constraint_give_two_criteria(write):
    listed = " ".join(write("Visit Peru", "I'm vegan and we have no car").criteria)
    assert "Vegan restaurants" in listed
    assert "public transport" in listed


def test_each_constraint_is_kept_or_warned_of(write):
    opinion = write("Buy a tent", *(f"must seat {count} people" for count in range(100, 150)))
    listed, warned = " ".join(opinion.criteria), " ".join(opinion.warnings)
    assert all((str(count) in listed) != (str(count) in warned) for count in range(100, 150))
