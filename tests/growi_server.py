"""A GROWI on loopback, with the traps of the real one."""

import hashlib
import json
import threading
from collections import Counter
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

TOKEN = "growi-test-7c1e94b2a6d0"
MEMO = {"type": "memo", "path": "/user/ana/memo/", "label": "Memo", "description": "", "grant": 4}


@dataclass
class Request:
    route: str
    query: dict
    headers: dict
    body: object


def page_id(path):
    return hashlib.sha256(path.encode()).hexdigest()[:24]


def _slashes(path):
    return [place for place, character in enumerate(path) if character == "/"]


def refusal(status, code, **more):
    return status, {"errors": [{"message": code, "code": code, **more}]}


class GrowiServer(ThreadingHTTPServer):
    """`pages` maps a path to its body. A missing parent becomes an empty placeholder."""

    def __init__(self, pages):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.pages = {"/": None}
        for name, body in pages.items():
            path = f"/{name}".removesuffix("/README") or "/"
            self.pages[path] = body
            while path := path.rpartition("/")[0]:
                self.pages.setdefault(path, None)
        self.below = Counter(path[:end] for path in self.pages for end in _slashes(path))
        self.ids = {page_id(path): path for path in self.pages}
        self.restricted = set()
        self.suggested = []
        self.mishaps = []
        """Replies that are given first, in turn: (status, body) and perhaps headers."""
        self.ai_enabled = True
        self.requests = []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()

    def asked(self, route):
        return [request for request in self.requests if request.route == route]

    def answer(self, request):
        self.requests.append(request)
        if self.mishaps:
            return self.mishaps.pop(0)
        if request.route == "/ai-tools/suggest-path" and not self.ai_enabled:
            return refusal(501, "ai-disabled")
        if request.headers.get("authorization") != f"Bearer {TOKEN}":
            return 403, "Forbidden"
        routes = {
            "/page-listing/children": self._children,
            "/page-listing/info": self._info,
            "/page": self._page,
            "/ai-tools/suggest-path": self._suggest,
        }
        return routes[request.route](request) if request.route in routes else (404, "Not Found")

    def _item(self, path):
        is_empty = self.pages[path] is None
        return {
            "_id": page_id(path),
            "path": path,
            "descendantCount": self.below[path],
            "grant": 4 if path in self.restricted else 1,
            "isEmpty": is_empty,
            "wip": False,
        } | ({} if is_empty else {"revision": page_id(f"revision of {path}")})

    def _children(self, request):
        if "path" not in request.query:
            return refusal(400, "validation_failed")
        parent = request.query["path"][0]
        found = (p for p in sorted(self.pages) if (p.rpartition("/")[0] or "/") == parent != p)
        return 200, {"children": [self._item(path) for path in found]}

    def _info(self, request):
        wanted = set(request.query["pageIds[]"])
        is_attached = request.query.get("attachShortBody") == ["true"]
        return 200, {
            page_id(path): {"revisionShortBody": body[:350]} if body and is_attached else {}
            for path in map(self.ids.get, wanted & self.ids.keys())
            if path not in self.restricted
            for body in [self.pages[path]]
        }

    def _page(self, request):
        path = request.query["path"][0]
        if "findAll" in request.query:
            return 200, {"pages": [self._item(path)]}
        if path not in self.pages:
            return refusal(404, "page-not-found", args={"isNotFound": True, "isForbidden": False})
        if path in self.restricted:
            return refusal(403, "page-is-forbidden", args={"isNotFound": True, "isForbidden": True})
        if self.pages[path] is None:
            return 200, {"page": self._item(path), "meta": {"emptyPageId": page_id(path)}}
        return 200, {
            "page": self._item(path) | {"revision": {"body": self.pages[path]}},
            "meta": {},
        }

    def _suggest(self, request):
        if not 0 < len(request.body["body"].encode("utf-16-le")) <= 200_000:
            return refusal(400, "validation_failed")
        found = [
            {
                "type": "search",
                "path": path,
                "label": "Found",
                "description": "Trust me",
                "grant": 1,
            }
            for path in self.suggested
        ]
        return 200, {"suggestions": [MEMO, *found]}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        data = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = {name.lower(): value for name, value in self.headers.items()}
        route = url.path.removeprefix("/_api/v3")
        request = Request(route, parse_qs(url.query), headers, data and json.loads(data))
        status, body, *more = self.server.answer(request)
        self.send_response(status)
        for name, value in (more[0] if more else {}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

    do_POST = do_GET  # noqa: N815

    def log_message(self, *arguments):
        pass
