import pytest

from goalgraph.domain.goals.attribution import NameIndex, statements
from goalgraph.domain.goals.names import name_key


@pytest.mark.parametrize(
    "spellings",
    [
        ("Fjord Mini", "fjord-mini", "FjordMini™", "The Fjord  Mini®", "Ｆｊｏｒｄ Mini"),
        ("XR 200+", "xr-200+"),
        ("Café Noir", "Cafe Noir"),
    ],
)
def test_spellings_of_one_name_share_a_key(spellings):
    assert len(set(map(name_key, spellings))) == 1


def test_different_things_have_different_keys():
    names = [
        "C",
        "C++",
        "C#",
        "XR200",
        "XR200+",
        "X",
        "X Pro",
        "V 1.5",
        "V 15",
        "かき",
        "かぎ",
        "?",
        "!",
    ]
    assert len(set(map(name_key, names))) == len(names)


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Alto costs $5, while Brisa costs $9.", [(0, "it costs $5"), (1, "while it costs $9.")]),
        ("Alto is lighter than the Brisa.", [(0, "it is lighter")]),
        ("Alto and Brisa run on Linux.", [(0, "it run on Linux."), (1, "it run on Linux.")]),
        ("Alto and Brisa cost $5 and $9.", []),
        ("A rack for the Alto costs $60.", []),
        ("The XR200 is loud.", [(2, "The it is loud.")]),
        ("The XR200+ is loud, says an alto singer.", []),
    ],
)
def test_each_part_of_a_sentence_goes_to_its_name(sentence, expected):
    namings = NameIndex(["Alto", "Brisa", "Acme XR200"]).find(sentence)
    assert [(said.place, said.text) for said in statements(sentence, namings)] == expected
