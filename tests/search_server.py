"""A small web on loopback: pages, and search APIs over them that behave as the real ones do."""

import hashlib
import html
import json
import math
import re
import threading
from collections import Counter
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit

KEY = "the-key"
SNIPPET_CHARS = 240
_TOKEN = re.compile(r"[\u3040-\u9fff](?=([\u3040-\u9fff]))|[^\W_\u3040-\u9fff]+")


def tokens(text):
    return [match[0] + (match[1] or "") for match in _TOKEN.finditer(text.lower())]


def as_json(value, status=200, headers=None):
    return (
        status,
        {"Content-Type": "application/json"} | (headers or {}),
        json.dumps(value).encode(),
    )


class Web(ThreadingHTTPServer):
    """`answers` maps a path to (status, headers, body), or to a function of the request."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.documents, self.requests, self.silent_engines = {}, [], []
        self.answers = {
            "/search": self._searxng,
            "/w/api.php": self._mediawiki,
            "/brave": self._brave,
            "/tavily": self._tavily,
        }

    def add(self, path, title, text, markup="", url=None):
        """A page that the searches find, under `url` if it is elsewhere."""
        paragraphs = "".join(f"<p>{html.escape(line)}</p>" for line in text.splitlines() if line)
        head = f"<meta charset=utf-8><title>{html.escape(title)}</title>"
        body = f"{head}<article>{paragraphs}{markup}</article>".encode()
        tag = f'"{hashlib.sha256(body).hexdigest()[:8]}"'
        self.answers[path] = lambda request: (
            (304, {}, b"")
            if request.headers["If-None-Match"] == tag
            else (200, {"ETag": tag}, body)
        )
        self.documents[url or self.url + path] = title, text, Counter(tokens(f"{title} {text}"))
        return self.url + path

    def asked(self, path):
        return [request for request in self.requests if request.route == path]

    def ranked(self, query, every_word=False):
        """BM25: address, title, and the stretch of the text that holds most of the words."""
        counts = [count for _, _, count in self.documents.values()]
        average = sum(count.total() for count in counts) / max(1, len(counts))
        holding = {word: sum(word in count for count in counts) for word in tokens(query)}
        rarity = {w: math.log(1 + (len(counts) - n + 0.5) / (n + 0.5)) for w, n in holding.items()}

        def score(url):
            count = self.documents[url][2]
            if every_word and not count.keys() >= rarity.keys():
                return 0
            length = 1.2 * (0.25 + 0.75 * count.total() / average)
            return sum(idf * count[word] / (count[word] + length) for word, idf in rarity.items())

        def snippet(text):
            stretches = (text[at : at + SNIPPET_CHARS] for at in range(0, len(text), SNIPPET_CHARS))
            return max(stretches, key=lambda s: sum(rarity.get(w, 0) for w in set(tokens(s))))

        best = sorted(filter(score, self.documents), key=score, reverse=True)[:10]
        return [(url, self.documents[url][0], snippet(self.documents[url][1])) for url in best]

    def _searxng(self, request):
        if request.query.get("format") != "json":
            return 200, {}, b"<title>SearXNG</title>"
        rows = [
            {"url": url, "title": title, "content": text, "engine": "mock", "score": 1.0}
            for url, title, text in self.ranked(request.query["q"])
        ]
        return as_json({"results": rows, "unresponsive_engines": self.silent_engines})

    def _mediawiki(self, request):
        if "goalgraph/" not in request.headers["User-Agent"]:
            return 403, {}, b"Please set a user-agent"
        words = request.query["srsearch"]
        rows = [
            {
                "ns": 0,
                "title": title,
                "snippet": f'<span class="searchmatch">{html.escape(text)}</span>',
            }
            for _, title, text in self.ranked(words.replace(" OR ", " "), " OR " not in words)
        ]
        site = {"articlepath": "/wiki/$1", "server": "//elsewhere.example"}
        return as_json({"batchcomplete": "", "query": {"search": rows, "general": site}})

    def _brave(self, request):
        words = request.query["q"]
        if request.headers["X-Subscription-Token"] != KEY or len(words.split()) > 50:
            return as_json({"type": "ErrorResponse", "error": {"status": 422}}, 422)
        rows = [
            {"url": url, "title": title, "description": f"<strong>{html.escape(text)}</strong>"}
            for url, title, text in self.ranked(words)
        ]
        return as_json({"type": "search"} | ({"web": {"results": rows}} if rows else {}))

    def _tavily(self, request):
        if request.headers["Authorization"] != f"Bearer {KEY}":
            return as_json({"detail": {"error": "Unauthorized"}}, 401)
        if len(words := request.body["query"]) > 400:
            return as_json({"detail": {"error": "Query is too long."}}, 400)
        rows = [{"url": u, "title": t, "content": text} for u, t, text in self.ranked(words)]
        return as_json({"query": words, "results": rows, "response_time": 0.1})


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        parts = urlsplit(self.path)
        self.route, self.query = unquote(parts.path), dict(parse_qsl(parts.query))
        self.server.requests.append(self)
        answer = self.server.answers.get(self.route, (404, {}, b""))
        status, headers, body = answer(self) if callable(answer) else answer
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in ({"Content-Type": "text/html"} | headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

    def do_POST(self):
        self.body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.do_GET()

    def log_message(self, *_):
        pass


@contextmanager
def small_web():
    with Web() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
