"""Measures a chat model that cannot be reached from here, by standing in for its server.

    python benchmarks/replay.py FOLDER --port 8099 &
    GOALGRAPH_MODEL=replay OPENAI_BASE_URL=http://127.0.0.1:8099/v1 GOALGRAPH_TIMEOUT=86400 \\
        GOALGRAPH_MAX_INPUT_TOKENS=16000 python benchmarks/decisions.py DATA

Each request is written to FOLDER as NAME.request.txt, and waits for NAME.answer.json. Have the
model answer it from that file alone. A request that has its answer is played back at once.
"""

import argparse
import hashlib
import json
import time
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any


class Replay(BaseHTTPRequestHandler):
    def __init__(self, folder: Path, *arguments: Any) -> None:
        self.folder = folder
        super().__init__(*arguments)

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        prompt = "\n\n".join(f"<{m['role']}>\n{m['content']}" for m in request["messages"])
        name = hashlib.sha256(prompt.encode()).hexdigest()[:12]
        (self.folder / f"{name}.request.txt").write_text(prompt, encoding="utf-8")
        answer = self.folder / f"{name}.answer.json"
        while not (answer.exists() and answer.stat().st_size):
            time.sleep(0.5)
        message = {"role": "assistant", "content": answer.read_text(encoding="utf-8")}
        choice = {"index": 0, "message": message, "finish_reason": "stop"}
        body = json.dumps({"id": name, "model": request["model"], "choices": [choice]}).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments: Any) -> None:
        """The folder is the log."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--port", type=int, default=8099)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    address = ("127.0.0.1", options.port)
    ThreadingHTTPServer(address, partial(Replay, options.folder)).serve_forever()


if __name__ == "__main__":
    main()
