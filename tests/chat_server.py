"""An OpenAI-compatible server on loopback, which plays the quirks of real ones.

server.play(fails(500), says({"ready": True}))    # in turn; the last one repeats
server.refuses("json_schema", "temperature")      # for every request that holds one
"""

import json
import re
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from uuid import uuid4

MODEL = "test-model"
KEY = "sk-test-4f9c2e7a1b8d5063e2f1"
USAGE = {"prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 120}

REFUSALS = {
    "json_schema": "Invalid parameter: 'response_format' of type 'json_schema' is not supported "
    "with this model.",
    "json_object": "'response_format.type' must be 'json_schema' or 'text'",
    "temperature": "Unsupported value: 'temperature' does not support 0.1 with this model.",
    "system": "System role not supported",
}


@dataclass
class Request:
    path: str
    headers: dict
    body: dict

    @property
    def format(self):
        return self.body.get("response_format", {}).get("type", "text")

    @property
    def prompt(self):
        return "\n".join(message["content"] for message in self.body["messages"])

    def number_of(self, words):
        """The number under which the prompt shows the line that holds these words."""
        return int(re.search(rf"^\[(\d+)\] .*{re.escape(words)}", self.prompt, re.MULTILINE)[1])

    @property
    def features(self):
        return {self.format, *self.body, *(message["role"] for message in self.body["messages"])}


@dataclass
class Response:
    status: int
    body: object
    headers: dict = field(default_factory=dict)
    trickles: float = 0
    """Seconds of keep-alive spaces before the body."""


DROPS = Response(0, None)
"""The connection is closed with no reply."""


def says(content, finish_reason="stop", usage=USAGE, **message):
    text = json.dumps(content, ensure_ascii=False) if isinstance(content, dict) else content
    message = {"role": "assistant", "content": text, **message}
    choice = {"index": 0, "message": message, "finish_reason": finish_reason}
    body = {"id": "1", "object": "chat.completion", "created": 0, "model": MODEL}
    return Response(200, body | {"choices": [choice], "usage": usage})


def fails(status, message="Something went wrong.", headers=None, **error):
    return Response(status, {"error": {"message": message, **error}}, headers or {})


def judged(scores=(0,) * 6, claims=(), options=(), **fields):
    """An answer about a page."""
    return {
        "reasoning": "It has figures.",
        "relevance": "high",
        "confidence": 0.8,
        "claims": list(claims),
        "options": list(options),
        "scores": {str(number): score for number, score in enumerate(scores, 1)},
    } | fields


def stalls(seconds):
    return lambda request: time.sleep(seconds) or DROPS


class ChatServer(ThreadingHTTPServer):
    """A turn is a `Response`, or a function from the `Request` to one."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        # A path of its own, since a judge remembers a server by its URL and ports are reused.
        self.url = f"http://127.0.0.1:{self.server_port}/{uuid4().hex[:8]}/v1"
        self.environment = {
            "GOALGRAPH_MODEL": MODEL,
            "OPENAI_BASE_URL": self.url,
            "OPENAI_API_KEY": KEY,
        }
        self.requests = []
        self.models = [MODEL]
        self._turns = [fails(418, "The test gave this server nothing to say.")]
        self._refused = {}
        self._lock = threading.Lock()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """A client that has timed out hangs up, which is no fault."""

    def play(self, *turns):
        self._turns = list(turns)

    def refuses(self, *features, status=400, message=None):
        self._refused |= {name: fails(status, message or REFUSALS[name]) for name in features}

    def answer(self, request):
        with self._lock:
            self.requests.append(request)
            for feature in sorted(request.features & self._refused.keys()):
                return self._refused[feature]
            turn = self._turns.pop(0) if len(self._turns) > 1 else self._turns[0]
        return turn(request) if callable(turn) else turn


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(Request(self.path, self._headers(), {}))
        self._send(Response(200, {"data": [{"id": name} for name in self.server.models]}))

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self._send(self.server.answer(Request(self.path, self._headers(), body)))

    def _headers(self):
        return {name.lower(): value for name, value in self.headers.items()}

    def _send(self, response):
        if response is DROPS:
            return
        self.send_response(response.status)
        is_page = isinstance(response.body, str)
        self.send_header("Content-Type", "text/html" if is_page else "application/json")
        for name, value in response.headers.items():
            self.send_header(name, value)
        self.end_headers()
        for _ in range(int(response.trickles / 0.05)):
            self.wfile.write(b" ")
            time.sleep(0.05)
        self.wfile.write((response.body if is_page else json.dumps(response.body)).encode())

    def log_message(self, *arguments):
        pass
