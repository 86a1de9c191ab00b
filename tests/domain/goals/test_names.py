import pytest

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
