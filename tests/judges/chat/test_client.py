"""Each way in which real servers differ or fail, played over HTTP."""

import socket
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from email.utils import formatdate

import pytest
from langchain_core.language_models import ParrotFakeChatModel
from pydantic import BaseModel

from chat_server import DROPS, Response, fails, says, stalls
from goalgraph.domain.errors import ModelError
from goalgraph.domain.settings import ChatSettings
from goalgraph.domain.token_use import TokenUse
from goalgraph.judges.chat import ChatClient, Question
from goalgraph.judges.chat.tokens import clip, count_tokens

pytestmark = pytest.mark.usefixtures("waits")


class Colour(BaseModel):
    colour: str


QUESTION = Question(Colour, "Name the colour.", lambda room: clip("the sky is blue " * 5000, room))
BLUE = '{"colour": "blue"}'
OVERFLOWS = [
    fails(400, "This model's maximum context length is 2048.", code="context_length_exceeded"),
    fails(400, "the request exceeds the available context size", type="exceed_context_size_error"),
    fails(500, "The prompt is longer than the maximum model length of 2048."),
    fails(429, "Request too large for test-model on tokens per min (TPM): Limit 2000."),
    fails(400, "max_tokens must be at least 1, got -153."),
    Response(413, "<h1>Payload Too Large</h1>"),
]


@pytest.fixture
def model(chat_server):
    chat_server.play(says(BLUE))
    return ChatClient(ChatSettings.from_environment())


def failure(model, question=QUESTION):
    with pytest.raises(ModelError) as caught:
        model.ask(question)
    return str(caught.value)


def test_a_willing_server_gets_one_strict_request(model, chat_server):
    answered = model.ask(QUESTION)
    (request,) = chat_server.requests
    schema = request.body["response_format"]["json_schema"]
    assert (schema["strict"], schema["schema"]["additionalProperties"]) == (True, False)
    assert "tools" not in request.body
    assert answered.answer.colour == "blue"
    assert answered.token_use == TokenUse(calls=1, input_tokens=100, output_tokens=20)


@pytest.mark.parametrize("status", [400, 422, 500])
@pytest.mark.parametrize(
    ("refused", "formats"),
    [
        (["json_schema"], ["json_schema", "json_object"]),
        (["json_object"], ["json_schema"]),
        (["json_schema", "json_object"], ["json_schema", "json_object", "text"]),
        (["temperature"], ["json_schema", "json_schema"]),
        (["system"], ["json_schema", "json_schema"]),
    ],
)
def test_it_steps_down_and_remembers(model, chat_server, refused, formats, status):
    chat_server.refuses(*refused, status=status)
    assert [model.ask(QUESTION).answer.colour for _ in range(2)] == ["blue", "blue"]
    assert [request.format for request in chat_server.requests] == [*formats, formats[-1]]
    assert '{"colour": <string>}' in chat_server.requests[-1].prompt


def test_a_server_that_does_not_say_what_it_refuses(model, chat_server):
    chat_server.refuses("json_schema", "json_object", "temperature", message="Bad request")
    assert model.ask(QUESTION).answer.colour == "blue"


@pytest.mark.parametrize(
    "refusal",
    [
        fails(404, "No endpoints found that can handle the requested parameters."),
        fails(500, "failed to load model vocabulary required for format"),
        fails(200, "Provider returned error", code=400),
    ],
)
def test_a_format_refused_under_a_misleading_status(model, chat_server, refusal):
    chat_server.play(lambda request: says(BLUE) if request.format == "text" else refusal)
    assert model.ask(QUESTION).answer.colour == "blue"


def test_a_json_mode_that_gives_only_empty_replies_is_given_up(model, chat_server):
    chat_server.play(lambda request: says(BLUE if request.format == "text" else ""))
    assert [model.ask(QUESTION).token_use.calls for _ in range(2)] == [3, 1]


def test_empty_replies_that_plain_text_does_not_mend_teach_nothing(model, chat_server):
    chat_server.play(says(""), says(""), says(""), says(""), says(BLUE))
    failure(model)
    model.ask(QUESTION)
    assert [request.format for request in chat_server.requests[2:]] == [
        "text",
        *["json_schema"] * 2,
    ]


def test_a_gateway_passes_on_what_its_provider_said(model, chat_server):
    chat_server.play(fails(502, "Provider returned error", metadata={"raw": "Out of GPUs"}))
    assert "Out of GPUs" in failure(model)


def test_a_model_whose_reply_is_no_ai_message():
    assert "no valid answer" in failure(ChatClient(ChatSettings(), ParrotFakeChatModel()))


def test_a_refusal_that_nothing_mends_teaches_nothing(model, chat_server):
    chat_server.play(fails(400, "Your prompt was flagged."))
    assert "Your prompt was flagged" in failure(model)
    assert len(chat_server.requests) == 4
    chat_server.play(says(BLUE))
    model.ask(QUESTION)
    assert chat_server.requests[-1].features >= {"json_schema", "temperature"}


@pytest.mark.parametrize(
    "reply",
    [
        says(f"```json\n{BLUE}\n```"),
        says(f"Sure {{name}}! Here it is: {BLUE} Anything else? :-}}"),
        says(f'<think>Maybe {{"colour": "red"}}, or {{"colour": </think>\n{BLUE}'),
        says(f'Maybe {{"colour": "red"}}.</think>{BLUE}'),
        says(f'{BLUE} (in the form {{"key": "value"}})'),
        says('{"note": "a } and </think> in a string \\" {", "colour": "blue"}'),
        says("", reasoning_content=f'First {{"colour": "red"}}, but no: {BLUE}'),
        says(None, reasoning=BLUE),
        says(BLUE, reasoning_content='{"colour": "red"}'),
        says([{"type": "text", "text": BLUE}]),
        says(BLUE, finish_reason=None, usage=None),
    ],
)
def test_the_answer_is_found_wherever_it_stands(model, chat_server, reply):
    chat_server.play(reply)
    answered = model.ask(QUESTION)
    assert (answered.answer.colour, answered.token_use.calls) == ("blue", 1)


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        (says(None), "empty"),
        (says("null"), "no JSON object"),
        (says("I would rather not."), "no JSON object"),
        (says('{"color": "blue"}'), "colour: is required"),
        (says('{"colour": "blue",}'), "not valid JSON"),
        (says('{"a":' * 5000 + "1" + "}" * 5000), "nested"),
        (says('{"colour": "bl', finish_reason="length"), "cut off"),
        (says(BLUE, finish_reason="length"), "cut off"),
        (says('{"colour": "blue"'), "cut off"),
        (says(f'{{"answers": [{BLUE}, {{"colour": "r'), "cut off"),
        (says(f'Draft: {BLUE} Final: {{"colour": "r'), "cut off"),
        (says(f"<think>It may be {BLUE}"), "cut off"),
        (says("", finish_reason="length", reasoning_content=BLUE), "cut off"),
    ],
)
def test_a_bad_reply_is_sent_back_and_never_passes(model, chat_server, reply, fault):
    chat_server.play(reply)
    assert fault in failure(model)
    assert len(chat_server.requests) == 3
    assert fault in chat_server.requests[1].prompt
    chat_server.play(reply, says(BLUE))
    assert model.ask(QUESTION).token_use == TokenUse(calls=2, input_tokens=200, output_tokens=40)


@pytest.mark.parametrize(
    "trouble",
    [
        fails(429),
        fails(429, "Too many tokens, please wait before trying again."),
        fails(500),
        Response(502, "<h1>Bad Gateway</h1>"),
        DROPS,
        Response(200, "<h1>Welcome</h1>"),
        Response(200, None),
        Response(200, {"choices": None}),
        Response(200, {"choices": []}),
        Response(200, {"choices": [{"message": None}]}),
        Response(200, {"error": {"message": "Provider returned error"}}),
    ],
)
def test_passing_trouble_is_retried_within_bounds(model, chat_server, waits, trouble):
    chat_server.play(trouble)
    assert chat_server.url in failure(model)
    assert (len(chat_server.requests), len(waits), sorted(waits)) == (4, 3, waits)
    chat_server.play(trouble, trouble, says(BLUE))
    assert model.ask(QUESTION).answer.colour == "blue"
    assert chat_server.requests[-1].format == "json_schema"


def test_retry_after_is_kept_in_seconds_or_as_a_date(model, chat_server, waits):
    values = ["7", formatdate(time.time() + 50, usegmt=True), "soon"]
    chat_server.play(*(fails(429, headers={"Retry-After": v}) for v in values), says(BLUE))
    model.ask(QUESTION)
    assert waits[0] == 7
    assert waits[2] < 7 < waits[1] <= 50


@pytest.mark.parametrize(
    ("reply", "named"),
    [
        (fails(401, "Incorrect API key provided"), "OPENAI_API_KEY"),
        (fails(403), "OPENAI_API_KEY"),
        (fails(404, "model 'test-model' not found, try pulling it first"), "GOALGRAPH_MODEL"),
        (fails(400, "test-model is not a valid model ID"), "GOALGRAPH_MODEL"),
        (fails(400, "model 'test-model' not found"), "GOALGRAPH_MODEL"),
        (fails(400, "No models loaded. Please load a model."), "GOALGRAPH_MODEL"),
        (fails(200, "No auth credentials found", code=401), "OPENAI_API_KEY"),
        (fails(200, "Add more and retry.", code=402), "no credit"),
        (fails(403, "test-model requires moderation. Your input was flagged."), "was flagged"),
        (Response(404, "404 page not found"), "OPENAI_BASE_URL"),
        (fails(429, "You exceeded your quota.", code="insufficient_quota"), "no credit"),
        (fails(429, headers={"Retry-After": "3600"}), "in 3600 s"),
        (says(None, refusal="I cannot help with that."), "I cannot help with that"),
        (says(BLUE, finish_reason="content_filter"), "refused"),
    ],
)
def test_what_a_retry_cannot_mend_fails_at_once(model, chat_server, reply, named):
    chat_server.play(reply)
    assert named in failure(model)
    assert len(chat_server.requests) == 1


@pytest.mark.parametrize("slow", [stalls(3), replace(says(BLUE), trickles=3)])
def test_a_timeout_is_tried_once_more(model, chat_server, slow):
    model.ask(QUESTION)
    chat_server.play(slow)
    assert "GOALGRAPH_TIMEOUT" in failure(model, replace(QUESTION, timeout=0.5))
    assert len(chat_server.requests) == 1 + 2


def test_a_server_that_is_not_running():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unheard.getsockname()[1]}/v1"
        message = failure(ChatClient(ChatSettings("a-model", url)))
    assert f"{url} cannot be reached" in message


@pytest.mark.parametrize("overflow", OVERFLOWS)
def test_an_overflow_shrinks_the_input_for_good(model, chat_server, overflow):
    chat_server.play(lambda r: overflow if count_tokens(r.prompt) > 1500 else says(BLUE))
    model.ask(QUESTION)
    model.ask(QUESTION)
    first, second, third, again = (count_tokens(r.prompt) for r in chat_server.requests)
    assert 4000 >= first > second > third == again


def test_an_overflow_that_no_shrinking_mends(model, chat_server):
    chat_server.play(OVERFLOWS[0])
    assert "context size" in failure(model)
    assert len(chat_server.requests) == 5


def test_instructions_that_leave_no_room_are_not_sent(model, chat_server):
    long_winded = replace(QUESTION, reference="Be thorough. " * 2000)
    assert "GOALGRAPH_MAX_INPUT_TOKENS" in failure(model, long_winded)
    assert chat_server.requests == []


def test_a_question_may_set_its_own_temperature(model, chat_server):
    model.ask(replace(QUESTION, temperature=0.7))
    model.ask(QUESTION)
    assert [request.body["temperature"] for request in chat_server.requests] == [0.7, 0.1]


def test_threads_share_a_client(model, chat_server):
    chat_server.refuses("json_schema", "temperature")
    chat_server.play(lambda request: says({"colour": request.body["messages"][-1]["content"]}))
    colours = [f"shade {number}" for number in range(24)]
    with ThreadPoolExecutor(8) as pool:
        answers = pool.map(lambda c: model.ask(replace(QUESTION, material=lambda _: c)), colours)
    assert [(a.answer.colour, a.token_use.calls) for a in answers] == [(c, 1) for c in colours]
