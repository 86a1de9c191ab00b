import os

import pytest
from hypothesis import settings

from goalgraph.domain.errors import ModelError
from goalgraph.domain.settings import Settings
from goalgraph.judges.local.models import Models

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    """No test can reach the user's own workspace, or send a trace."""
    root = tmp_path / "workspace"
    monkeypatch.setenv("GOALGRAPH_WORKSPACE", str(root))
    monkeypatch.setenv("LANGSMITH_TRACING", "false")
    return root


@pytest.fixture(scope="session")
def models():
    """The real local models. Without them a user's run skips, and CI fails."""
    environment = Settings.from_environment()
    models = Models(environment.model_dir, environment.cache_dir)
    try:
        models.embedder(english=True)
    except ModelError as error:
        if os.environ.get("CI"):
            raise
        pytest.skip(str(error))
    return models
