import pytest

from goalgraph.domain.errors import InvalidInputError
from goalgraph.domain.settings import ChatSettings


@pytest.mark.parametrize("variable", ["GOALGRAPH_TIMEOUT", "GOALGRAPH_MAX_INPUT_TOKENS"])
@pytest.mark.parametrize("value", ["0", "-3", "1.5", "lots", "9" * 5000])
def test_a_bad_number_names_its_setting(monkeypatch, variable, value):
    monkeypatch.setenv(variable, value)
    with pytest.raises(InvalidInputError, match=variable):
        ChatSettings.from_environment()


def test_blank_is_unset_and_langchains_name_for_the_url_counts(monkeypatch):
    monkeypatch.setenv("GOALGRAPH_MODEL", " ")
    monkeypatch.setenv("GOALGRAPH_TIMEOUT", " 20 ")
    monkeypatch.setenv("OPENAI_API_BASE", "http://localhost/v1")
    assert ChatSettings.from_environment() == ChatSettings(None, "http://localhost/v1", timeout=20)
