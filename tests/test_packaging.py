"""What a user installs holds all of the source, and works away from the checkout."""

import json
import shutil
import subprocess
import tomllib
import zipfile

import pytest
from uv import find_uv_bin

from support import ROOT, unavailable

SETUPTOOLS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]


def run(*command, cwd=None):
    result = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stderr
    return result.stdout


def files_in(folder):
    return {path.relative_to(folder) for path in folder.rglob("[!.]*") if path.is_file()}


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A copy, since a build in the checkout would pick up whatever earlier builds left there."""
    copy = tmp_path_factory.mktemp("source")
    for folder in SETUPTOOLS["package-dir"].values():
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, copy)
    return copy


@pytest.fixture(scope="module")
def wheel(source, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(find_uv_bin(), "build", "--out-dir", folder, source)
    return next(folder.glob("*.whl"))


@pytest.fixture
def git_url(source, tmp_path):
    if not shutil.which("git"):
        unavailable("git is not installed.")
    repository = shutil.copytree(source, tmp_path / "repository")
    author = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for command in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Test"]):
        run("git", *command, cwd=repository)
    return f"git+{repository.as_uri()}"


def test_the_wheel_holds_every_source_file_under_one_import_name(source, wheel):
    expected = {
        f"{package.replace('.', '/')}/{path.relative_to(source / folder).as_posix()}"
        for package, folder in SETUPTOOLS["package-dir"].items()
        for path in (source / folder).rglob("[!.]*")
        if path.is_file()
    }
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected


@pytest.mark.parametrize("distribution", ["wheel", "git_url"])
def test_an_install_runs_a_goal_beside_the_users_own_modules(
    distribution, request, tmp_path, models
):
    environment, project = tmp_path / "venv", tmp_path / "project"
    run(find_uv_bin(), "venv", environment)
    pinned = ["--python", environment, "--constraint", ROOT / "constraints.txt"]
    target = request.getfixturevalue(distribution)
    run(find_uv_bin(), "pip", "install", "--no-config", *pinned, target)
    project.mkdir()
    for name in ("graph", "prompts", "nodes", "app"):
        (project / f"{name}.py").write_text("raise SystemExit('the wrong module was imported')")
    shutil.copy(ROOT / "examples" / "library.py", project)
    page = ROOT / "examples" / "e-bike" / "2-range-test.md"

    assert "https://example.org/range" in run(
        environment / "bin/python", "library.py", page, cwd=project
    )
    stored = run(environment / "bin/goalgraph", "status", "--json", cwd=project)
    assert json.loads(stored)["status"] == "finished"

    run(environment / "bin/goalgraph", "extension", "unpacked", cwd=project)
    assert files_in(project / "unpacked") == files_in(ROOT / "extension")
