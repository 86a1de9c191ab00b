"""`goalgraph doctor`: shows the settings in force, checks the workspace, and tries the judge."""

import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from time import monotonic

from rich.console import RenderableType
from rich.table import Column, Table
from rich.text import Text

from goalgraph.cli.output import Json, JsonFlag, Output, plain
from goalgraph.domain.errors import CorruptWorkspaceError, GoalGraphError, ModelError
from goalgraph.domain.settings import Settings
from goalgraph.domain.text import counted
from goalgraph.prompts import own_reference, reference_names
from goalgraph.storage.locks import locked
from goalgraph.storage.workspace import Workspace


def doctor(as_json: JsonFlag = False) -> None:
    """Show the settings in force, check the workspace, and make one small call to the judge."""
    output = Output(as_json)
    settings = Settings.from_environment()
    shown = _in_force(settings)
    output.show(_settings_view(shown))
    checks = []
    for name, check in (("workspace", _workspace), ("prompts", _prompts), ("judge", _judge)):
        checks.append(_run(name, check, settings))
        output.show(_check_view(checks[-1]))
    output.failed = not all(check["ok"] for check in checks)
    output.reply({"ok": not output.failed, "settings": shown, "checks": checks})
    output.finish()


def _in_force(settings: Settings) -> Json:
    chat = settings.chat
    return {
        "GOALGRAPH_WORKSPACE": str(settings.workspace),
        "GOALGRAPH_MODEL_DIR": settings.model_dir and str(settings.model_dir),
        "GOALGRAPH_MODEL": chat.model,
        "OPENAI_BASE_URL": chat.base_url and _without_credentials(chat.base_url),
        "OPENAI_API_KEY": chat.api_key and "set",
        "GOALGRAPH_MAX_INPUT_TOKENS": chat.max_input_tokens,
        "GOALGRAPH_TIMEOUT": chat.timeout,
        "goalgraph model": str(chat.environment.choice_file)
        if chat.environment and chat.is_stored
        else None,
        "GOALGRAPH_PROMPT_DIR": settings.prompt_dir and str(settings.prompt_dir),
    }


def _without_credentials(base_url: str) -> str:
    from goalgraph.judges.chat.address import Address

    try:
        return Address.parse(base_url).url
    except ModelError:
        return "set, but not a URL"


def _run(name: str, check: Callable[[Settings], str], settings: Settings) -> Json:
    try:
        return {"name": name, "ok": True, "message": check(settings)}
    except GoalGraphError as error:
        return {"name": name, "ok": False, "message": str(error)}


def _workspace(settings: Settings) -> str:
    workspace = Workspace.of(settings)
    try:
        for folder in (workspace.goals_dir, workspace.memory_file(""), workspace.private_file("")):
            _try_writing(folder)
    except OSError as error:
        raise CorruptWorkspaceError(
            f"Cannot write in {folder}: {error.strerror}. Mend that, or set GOALGRAPH_WORKSPACE."
        ) from error
    if workspace.database_url:
        with locked(workspace) as warnings:
            if warnings:
                raise CorruptWorkspaceError(" ".join(warnings))
    workspace.active_slug()
    goals = list(workspace.survey())
    if faults := [str(goal) for goal in goals if isinstance(goal, GoalGraphError)]:
        raise CorruptWorkspaceError(" ".join(faults))
    return f"It is writable, and holds {counted(len(goals), 'goal')}."


def _try_writing(folder: Path) -> None:
    """Where the folder is or would be made, leaving nothing behind."""
    nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    tempfile.TemporaryFile(dir=nearest).close()


def _prompts(settings: Settings) -> str:
    if not (folder := settings.prompt_dir):
        return "The built-in ones are used."
    names = reference_names()
    own = [f"{name}.md" for name in names if own_reference(name, folder)]
    found = f"Yours replace {', '.join(own)}." if own else f"{folder} replaces none."
    strays = sorted(path.name for path in folder.glob("*.md") if path.stem not in names)
    return f"{found} No operation reads {', '.join(strays)}." if strays else found


def _judge(settings: Settings) -> str:
    if (chat := settings.chat.current()).model:
        from goalgraph.judges.chat import ChatClient, try_out

        client = ChatClient(chat)
        started = monotonic()
        found = try_out(client)
        return f"{client.model_name} answered in {monotonic() - started:.1f} s. {found}"
    from goalgraph.judges.trial import judge_a_sentence
    from goalgraph.nodes.services import Services

    judge_a_sentence(Services(settings).judge)
    return "The local judge works. To use a chat model instead, run `goalgraph model`."


def _settings_view(shown: Json) -> Iterator[RenderableType]:
    table = Table.grid(Column(no_wrap=True), Column(overflow="fold"), padding=(0, 2))
    for name, value in shown.items():
        table.add_row(name, Text("not set", "dim") if value is None else plain(str(value)))
    yield table
    yield ""


def _check_view(check: Json) -> Iterator[RenderableType]:
    table = Table.grid(
        Column(), Column(width=9, style="bold"), Column(overflow="fold"), padding=(0, 1)
    )
    mark = Text("✓", "bold green") if check["ok"] else Text("✗", "bold red")
    table.add_row(mark, check["name"], plain(check["message"]))
    yield table
