"""The quirks of particular servers."""

import json
from dataclasses import replace

import pytest
from langchain_openai import ChatOpenAI
from pydantic import BaseModel, Field

from chat_server import Response, fails, says
from goalgraph.domain.errors import ModelError
from goalgraph.domain.settings import ChatSettings
from goalgraph.judges.chat import ChatClient, Question, try_out
from goalgraph.judges.chat.tokens import clip

pytestmark = pytest.mark.usefixtures("waits")


class Colours(BaseModel):
    colours: list[str] = Field(max_length=2)
    maximum: int = Field(default=0, ge=0)


QUESTION = Question(Colours, "Name them.", lambda room: clip("the sky is blue " * 9000, room))
BLUE = {"colours": ["blue"]}


def ask(question=QUESTION, **changes):
    return ChatClient(replace(ChatSettings.from_environment(), **changes)).ask(question).answer


@pytest.mark.parametrize(
    ("url", "tokens"),
    [
        (None, 16_000),
        ("https://mine.openai.azure.com/openai/v1", 16_000),
        ("http://localhost:11434/v1", 4_000),
        ("https://gpu.example.org:11434/v1", 4_000),
        ("http://gpu.example.org/v1", 4_000),
        ("https://192.168.1.9/v1", 4_000),
        ("https://attic.lan/v1", 4_000),
    ],
)
def test_the_input_size_suits_the_server_unless_it_is_set(url, tokens):
    assert ChatSettings("a-model", url).max_input_tokens == tokens
    assert ChatSettings("a-model", url, max_input_tokens=9_000).max_input_tokens == 9_000


@pytest.mark.parametrize("name", ["my-codex-7b", "gpt-5-pro"])
def test_a_models_name_does_not_switch_a_chat_server_to_another_api(chat_server, name):
    chat_server.play(says(BLUE))
    assert ask(model=name).colours == ["blue"]
    assert chat_server.requests[0].path.endswith("/chat/completions")


def test_the_responses_api_gets_the_schema_in_its_own_place(chat_server):
    content = [{"type": "output_text", "text": json.dumps(BLUE), "annotations": []}]
    output = [{"type": "message", "id": "m", "role": "assistant", "content": content}]
    chat_server.answer = lambda request: (
        chat_server.requests.append(request) or Response(200, {"id": "r", "output": output})
    )
    client = ChatClient(ChatSettings(), ChatOpenAI(model="gpt-5-codex"))
    assert client.ask(QUESTION).answer.colours == ["blue"]
    (request,) = chat_server.requests
    assert request.path.endswith("/responses")
    assert "response_format" not in request.body
    assert (request.body["text"]["format"]["strict"], request.body["store"]) == (True, False)


def cutting(context, kept):
    def reply(request):
        tokens = len(request.prompt.split()) * 9 // 8
        read = tokens if tokens <= context else kept
        usage = {"prompt_tokens": read, "completion_tokens": 1, "total_tokens": read + 1}
        return says(BLUE if read == tokens else {"colours": ["half read"]}, usage=usage)

    return reply


@pytest.mark.parametrize(("context", "kept"), [(2048, 2048), (4096, 2050), (3000, 3000)])
def test_a_prompt_that_was_cut_in_silence_is_sent_again_shorter(chat_server, context, kept):
    chat_server.play(cutting(context, kept))
    client = ChatClient(ChatSettings.from_environment())
    assert [client.ask(QUESTION).answer.colours for _ in range(2)] == [["blue"]] * 2
    assert client.ask(QUESTION).token_use.calls == 1


def test_one_count_that_fills_a_context_by_chance_shortens_no_later_prompt(chat_server):
    usage = {"prompt_tokens": 4096, "completion_tokens": 1, "total_tokens": 4097}
    chat_server.play(says(BLUE, usage=usage), says(BLUE))
    client = ChatClient(ChatSettings.from_environment())
    assert client.ask(QUESTION).room < client.ask(QUESTION).room


def test_instructions_that_are_cut_are_an_error(chat_server):
    chat_server.play(cutting(2048, 1026))
    with pytest.raises(ModelError, match="OLLAMA_CONTEXT_LENGTH"):
        ask(replace(QUESTION, reference="Do it all. " * 700))


def test_azures_filter_is_named_and_not_tried_again(chat_server):
    chat_server.play(fails(400, "The response was filtered.", code="content_filter"))
    with pytest.raises(ModelError, match="will not pass this text") as error:
        ask()
    assert ("GOALGRAPH_MODEL" in str(error.value), len(chat_server.requests)) == (False, 1)


@pytest.mark.parametrize(("code", "calls"), [(502, 4), (402, 1)])
def test_an_error_inside_a_choice(chat_server, code, calls):
    reply = says("", finish_reason="error")
    reply.body["choices"][0]["error"] = {"code": code, "message": "The provider hung up"}
    chat_server.play(reply)
    with pytest.raises(ModelError, match=f"HTTP {code}: The provider hung up"):
        ask()
    assert [request.format for request in chat_server.requests] == ["json_schema"] * calls


def test_googles_errors_keep_their_words_and_their_wait(chat_server, waits):
    def busy(delay):
        details = [{"@type": "google.rpc.Help"}, {"retryDelay": delay}]
        error = {"code": 429, "message": "Over the free tier", "details": details}
        return Response(429, [{"error": error}])

    chat_server.play(busy("12.5s"), busy("900s"))
    with pytest.raises(ModelError, match=r"\(HTTP 429: Over the free tier\). Try again in 900 s"):
        ask()
    assert waits == [12.5]


def test_a_schema_loses_only_its_bounds_and_the_trial_says_so(chat_server):
    def strict(answer):
        refusal = fails(400, "schema: For 'array' type, property 'maxItems' is not supported")
        return lambda request: refusal if "maxItems" in str(request.body) else says(answer)

    chat_server.play(strict({"ready": True}))
    assert "no limits on lengths" in try_out(ChatClient(ChatSettings.from_environment()))
    chat_server.play(strict(BLUE))
    assert ask().colours == ["blue"]
    schema = chat_server.requests[-1].body["response_format"]["json_schema"]["schema"]
    assert schema["properties"]["maximum"] == {"type": "integer"}


def test_thoughts_inside_a_string_are_dropped(chat_server):
    chat_server.play(says({"colours": ["<think>Red?\nNo.</think>\nblue", "a <think> tag"]}))
    assert ask().colours == ["blue", "a <think> tag"]
