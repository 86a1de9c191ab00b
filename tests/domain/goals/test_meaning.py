import pytest

from goalgraph.domain.goals.meaning import Gist, Said, is_rewording


def unsaid(texts, earlier):
    said = Said()
    return [said.add(Gist.of(text)) for text in (*earlier, *texts)][len(earlier) :]


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("The battery lasted 71 km.", "the  battery lasted 71km"),
        ("The battery lasts 71 km on a charge.", "On a charge, the battery lasts 71 km."),
        ("The Fjord Mini costs €1,850.", "The price of the Fjord Mini is 1850 euros."),
        ("It doesn't fold.", "It does not fold."),
        ("The weight of the bike is about 17 kg.", "The bike weighs 17 kilograms."),
        ("电池可以用七十一公里。", "电池可以用七十一公里"),
    ],
)
def test_same(earlier, later):
    assert unsaid([later], [earlier]) == [False]


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("The battery lasted 71 km.", "The battery lasted 17 km."),
        ("The battery lasted 7.1 km.", "The battery lasted 71 km."),
        ("It works at 5 degrees.", "It works at -5 degrees."),
        ("It costs $50.", "It costs €50."),
        ("It is 5 m long.", "It is 5 s long."),
        ("The Fjord Mini folds.", "The Fjord Maxi folds."),
        ("The Model S is quiet.", "The Model T is quiet."),
        ("It is written in C.", "It is written in C++."),
        ("The bike fits in a lift.", "The bike does not fit in a lift."),
        ("It can fold.", "It can't fold."),
        ("It folds but does not roll.", "It rolls but does not fold."),
        ("Fjord is cheaper than Dale.", "Dale is cheaper than Fjord."),
        ("Fjord beats Dale on range.", "Dale beats Fjord on range."),
        ("The front is 5 kg and the rear is 9 kg.", "The front is 9 kg and the rear is 5 kg."),
        ("The drug causes nausea.", "The drug may cause nausea."),
        ("这辆车可以折叠。", "这辆车不可以折叠。"),
    ],
)
def test_different(earlier, later):
    assert unsaid([later], [earlier]) == [True]


def test_one_page_cannot_say_a_thing_twice():
    assert unsaid(["It folds.", "It rolls.", "It folds!"], []) == [True, True, False]


@pytest.mark.parametrize(
    ("old", "new", "goes_on"),
    [
        ("Battery life", "Battery life in winter", True),
        ("Range on steep hills", "Range on steep city hills in rain", True),
        ("Price", "PRICE", True),
        ("Battery life", "Battery price", False),
        ("Price", "Brakes", False),
    ],
)
def test_a_rewording_keeps_most_of_the_words(old, new, goes_on):
    assert is_rewording(old, new) == goes_on
