import os
import sqlite3
from contextlib import closing
from urllib.parse import urlsplit
from uuid import uuid4

import pytest
from reviews import reviewed  # noqa: F401 (a fixture)

from support import unavailable


@pytest.fixture
def postgres(monkeypatch, tmp_path):
    """Sets GOALGRAPH_DATABASE_URL to a new database, and yields a connection to it."""
    if not (server := os.environ.get("GOALGRAPH_TEST_DATABASE_URL")):
        unavailable("GOALGRAPH_TEST_DATABASE_URL names no PostgreSQL. See .ci/with-postgres.")
    import psycopg

    name = f"goalgraph_{uuid4().hex}"
    url = urlsplit(server)._replace(path=f"/{name}").geturl()
    monkeypatch.setenv("GOALGRAPH_DATABASE_URL", url)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / ".goalgraph"))
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"create database {name}")
        with psycopg.connect(url, autocommit=True) as connection:
            yield connection
        admin.execute(f"drop database {name} with (force)")


@pytest.fixture(params=["sqlite", "postgres"])
def checkpoints(request, workspace):
    """Chooses where checkpoints go, and gives a function that lists the thread of each."""
    query = "select thread_id from checkpoints"
    if request.param == "postgres":
        connection = request.getfixturevalue("postgres")
        return lambda: [thread for (thread,) in connection.execute(query)]

    def threads():
        with closing(sqlite3.connect(workspace / ".goalgraph" / "checkpoints.db")) as db:
            return [thread for (thread,) in db.execute(query)]

    return threads
