import pytest
from hypothesis import settings

from goalgraph import GoalGraph
from goalgraph.domain.errors import ModelError
from goalgraph.domain.settings import Settings
from goalgraph.judges.local.models import Models
from goalgraph.nodes.services import Services
from support import Client, ScriptedJudge, unavailable

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    """No test can reach the user's own workspace, or send a trace."""
    root = tmp_path / "workspace"
    monkeypatch.setenv("GOALGRAPH_WORKSPACE", str(root))
    monkeypatch.setenv("LANGSMITH_TRACING", "false")
    return root


@pytest.fixture
def judge(monkeypatch):
    scripted = ScriptedJudge()
    monkeypatch.setattr(Services, "judge", scripted)
    return scripted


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
