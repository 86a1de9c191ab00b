"""Where results go: JSON lines for a program, or a terminal for a person."""

import json
import re
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any

import typer
from rich.console import Console, RenderableType
from rich.text import Text

from goalgraph.domain.errors import NOT_SAVED
from goalgraph.domain.plain_words import plain_words
from goalgraph.domain.text import one_line

Json = dict[str, Any]
View = Callable[[Json], Iterable[RenderableType]]

JsonFlag = Annotated[
    bool, typer.Option("--json", help="Print one JSON line for each result, and nothing else.")
]

# Legal in JSON, but some readers end a line at them, and some terminals obey them.
_UNSAFE_IN_A_LINE = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def plain(text: str, style: str = "") -> Text:
    """Text from a page or a user, with no power over the terminal or over Rich's markup."""
    return Text(one_line(text), style)


@dataclass
class Output:
    as_json: bool
    failed: bool = False

    @cached_property
    def console(self) -> Console:
        return Console(highlight=False)

    @cached_property
    def notices(self) -> Console:
        return Console(stderr=True, highlight=False, soft_wrap=True)

    def reply(self, reply: Json, view: View | None = None) -> None:
        warnings = reply.get("warnings", ())
        self.failed |= "error" in reply or NOT_SAVED in warnings
        if self.as_json:
            _print_json_line(reply)
        elif "error" in reply:
            self.error(reply["error"]["message"])
        elif NOT_SAVED in warnings:
            self.notices.print(plain(NOT_SAVED, "bold red"))
            self.warn(warning for warning in warnings if warning != NOT_SAVED)
        else:
            self.show(view(reply) if view else ())
            self.warn(warnings)

    def error(self, message: str) -> None:
        self.notices.print(Text.assemble(("Error: ", "bold red"), plain(plain_words(message))))

    def show(self, parts: Iterable[RenderableType]) -> None:
        """For a person only."""
        if not self.as_json:
            for part in parts:
                self.console.print(part)

    def warn(self, warnings: Iterable[str]) -> None:
        for warning in warnings:
            self.notices.print(
                Text.assemble(("Warning: ", "bold yellow"), plain(plain_words(warning)))
            )

    def finish(self) -> None:
        if self.failed:
            raise typer.Exit(1)


def _print_json_line(value: Json) -> None:
    line = json.dumps(value, ensure_ascii=False)
    line = _UNSAFE_IN_A_LINE.sub(lambda match: f"\\u{ord(match[0]):04x}", line)
    # As bytes, because JSON is UTF-8 whatever the locale is.
    sys.stdout.buffer.write(f"{line}\n".encode())
    sys.stdout.buffer.flush()
