import os

import pytest
from hypothesis import settings

from chat_server import ChatServer
from goalgraph import GoalGraph
from goalgraph.domain.errors import ModelError
from goalgraph.domain.settings import Settings
from goalgraph.judges.local.models import Models
from goalgraph.nodes.services import Services
from support import Client, ScriptedJudge, unavailable

pytest_plugins = ["filing_support", "research_support", "web_support"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

CHAT_SETTINGS = (
    "OPENAI_",
    "LANGSMITH_GATEWAY",
    "GOALGRAPH_MODEL",
    "GOALGRAPH_MAX_INPUT_TOKENS",
    "GOALGRAPH_TIMEOUT",
    "GOALGRAPH_PROMPT_DIR",
)


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    """No test can reach the user's own workspace or chat model, or send a trace."""
    for name in [name for name in os.environ if name.startswith(CHAT_SETTINGS)]:
        if name != "GOALGRAPH_MODEL_DIR":
            monkeypatch.delenv(name)
    root = tmp_path / "workspace"
    monkeypatch.setenv("GOALGRAPH_WORKSPACE", str(root))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("LANGSMITH_TRACING", "false")
    for name in (
        "GROWI_ACCESS_TOKEN",
        "GOALGRAPH_GROWI_MCP",
        "GOALGRAPH_DATABASE_URL",
        "GOALGRAPH_TOKEN",
        "GOALGRAPH_ALLOW",
        "GOALGRAPH_ALLOW_HOSTS",
        "GOALGRAPH_SEARCH",
        "GOALGRAPH_SEARCH_URL",
        "GOALGRAPH_CONTACT",
        "BRAVE_API_KEY",
        "TAVILY_API_KEY",
    ):
        monkeypatch.delenv(name, raising=False)
    return root


@pytest.fixture
def judge(monkeypatch):
    scripted = ScriptedJudge()
    monkeypatch.setattr(Services, "judge", scripted)
    return scripted


@pytest.fixture
def chat_server(workspace, monkeypatch):
    """A loopback server that says what it is told, and the settings that make it the judge."""
    with ChatServer() as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        yield server


@pytest.fixture
def chat(workspace, chat_server):
    """A client whose judge is that server."""
    return Client(workspace, ScriptedJudge(), GoalGraph())


@pytest.fixture
def waits(monkeypatch):
    """The pauses between tries at a chat model, which are noted and not taken."""
    noted = []
    monkeypatch.setattr("goalgraph.judges.chat.client.sleep", noted.append)
    return noted


@pytest.fixture
def client(workspace, judge):
    return Client(workspace, judge, GoalGraph())


@pytest.fixture
def started(client):
    client.start(constraints=["under 2000 euro", "fits in a lift"])
    return client


@pytest.fixture(scope="session")
def models():
    """The real local models."""
    environment = Settings.from_environment()
    models = Models(environment.model_dir, environment.cache_dir)
    try:
        models.embedder(english=True)
    except ModelError as error:
        unavailable(str(error))
    return models
