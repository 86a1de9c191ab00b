"""`goalgraph model`: picks the judge, tests it and remembers it."""

import sys
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated

import typer
from pydantic import SecretStr, ValidationError
from rich.console import RenderableType
from rich.text import Text

from goalgraph.cli.output import Json, JsonFlag, Output, plain
from goalgraph.domain.errors import InvalidInputError
from goalgraph.domain.model_servers import PROFILES
from goalgraph.domain.settings import ChatEnvironment
from goalgraph.domain.text import shorten

if TYPE_CHECKING:
    from goalgraph.judges.choosing import Candidate, Chooser

SERVERS = f"{', '.join(PROFILES)}, any server's address, or local for the built-in judge"


def model(
    server: Annotated[str | None, typer.Argument(help=f"{SERVERS}.")] = None,
    name: Annotated[
        str | None, typer.Argument(help="The model. By default, you pick from the server's list.")
    ] = None,
    key: Annotated[
        bool, typer.Option("--key", help="Ask for the server's key, or read it from a pipe.")
    ] = False,
    only_list: Annotated[bool, typer.Option("--list", help="Only list its models.")] = False,
    no_test: Annotated[bool, typer.Option("--no-test", help="Remember it untested.")] = False,
    max_input_tokens: Annotated[
        int | None, typer.Option(metavar="N", help="The most that one call sends.")
    ] = None,
    forget_keys: Annotated[
        bool, typer.Option("--forget-keys", help="Delete the keys stored so far.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Show the judge, or choose one: a chat model is tested, and then remembered."""
    from goalgraph.judges.choosing import Chooser

    output, chooser = Output(as_json), Chooser(ChatEnvironment.read())
    if server is None:
        if key or only_list or no_test or max_input_tokens or forget_keys:
            raise InvalidInputError(f"Name a server: {SERVERS}.")
        output.reply(chooser.in_force(), _view)
        if not (server := _ask_for_a_server(output)):
            return
    candidate = _candidate(server=server, model=name, max_input_tokens=max_input_tokens)
    if not candidate.is_local and (key or (_can_ask(output) and chooser.lacks_key(candidate))):
        candidate.api_key = _read_key()
    if only_list:
        output.reply({"models": chooser.models(candidate)}, lambda r: map(plain, r["models"]))
        return
    tested = {}
    if not candidate.is_local:
        candidate.model = candidate.model or _pick_a_model(chooser, candidate, output)
        tested = {} if no_test else {"message": chooser.test(candidate)}
    chooser.save(candidate, forget_keys=forget_keys)
    output.reply(chooser.in_force() | tested, _view)


def _candidate(**fields: object) -> "Candidate":
    from goalgraph.judges.choosing import Candidate

    try:
        return Candidate.model_validate(fields)
    except ValidationError as error:
        raise InvalidInputError.from_validation(error) from None


def _can_ask(output: Output) -> bool:
    return not output.as_json and sys.stdin.isatty() and output.console.is_terminal


def _read_key() -> SecretStr:
    """Never from an argument, which other users and the shell's history can read."""
    if sys.stdin.isatty():
        return SecretStr(typer.prompt("Key (not shown)", hide_input=True, err=True))
    if not (piped := sys.stdin.readline().strip().removeprefix("\ufeff")):
        raise InvalidInputError("--key: standard input holds no key.")
    return SecretStr(piped)


def _ask_for_a_server(output: Output) -> str | None:
    if not _can_ask(output):
        output.show([plain(f"To choose, run `goalgraph model SERVER`: {SERVERS}.", "dim")])
        return None
    names = [*PROFILES, "local"]
    output.show(["", *_menu([*(p.label for p in PROFILES.values()), "The local judge"])])
    question = "A number, or any server's address (Enter changes nothing)"
    return _chosen(typer.prompt(question, default="", show_default=False), names)


def _pick_a_model(chooser: "Chooser", candidate: "Candidate", output: Output) -> str:
    names = chooser.models(candidate)
    if len(names) == 1:
        return names[0]
    if not names:
        raise InvalidInputError("The server has no model yet. Pull or load one, and try again.")
    if not _can_ask(output):
        raise InvalidInputError(
            f"Name a model after the server. It has: {shorten(', '.join(names), 500)}"
        )
    output.show(_menu(names))
    return _chosen(typer.prompt("A number, or a model's name"), names)


def _menu(labels: Sequence[str]) -> Iterator[Text]:
    for number, label in enumerate(labels, 1):
        yield Text.assemble((f"{number:>3}  ", "bold"), plain(label))


def _chosen(answer: str, names: Sequence[str]) -> str:
    by_number = {str(number): name for number, name in enumerate(names, 1)}
    return by_number.get(answer.strip(), answer.strip())


def _view(reply: Json) -> Iterator[RenderableType]:
    if "message" in reply:
        yield Text.assemble(("✓ ", "bold green"), plain(reply["message"]))
    if reply["model"]:
        yield Text.assemble(
            "The judge is ", plain(reply["model"], "bold"), " at ", plain(f"{reply['url']}.")
        )
        yield f"It is sent your goals and pages, up to {reply['max_input_tokens']:,} tokens a call."
    else:
        yield "The local judge is in use: no page leaves this machine."
    if names := reply["overridden_by"]:
        said = f"The environment goes before your choice. To use yours, unset {', '.join(names)}."
        yield plain(said, "yellow")
