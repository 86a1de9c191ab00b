import base64
import hashlib
import json
import re
import tomllib

from goalgraph.cli.serve import DEFAULT_PORT
from goalgraph.web.guard import EXTENSION_ORIGIN
from support import ROOT

MANIFEST = json.loads((ROOT / "extension/manifest.json").read_bytes())


def test_the_origin_that_the_server_allows_follows_from_the_key():
    digest = hashlib.sha256(base64.b64decode(MANIFEST["key"])).hexdigest()
    identifier = "".join(chr(ord("a") + int(digit, 16)) for digit in digest[:32])
    assert f"chrome-extension://{identifier}" == EXTENSION_ORIGIN


def test_it_has_no_way_into_a_page_until_the_user_gives_one():
    assert MANIFEST["permissions"] == ["activeTab", "scripting", "sidePanel", "storage"]
    assert not {"host_permissions", "content_scripts", "web_accessible_resources"} & set(MANIFEST)
    assert MANIFEST["incognito"] == "not_allowed"


def test_it_has_the_version_of_the_package():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert MANIFEST["version"] == project["version"]


def test_the_panel_and_its_manual_name_the_servers_own_port():
    for name, pattern in {
        "extension/panel/connection-view.js": r'DEFAULT_PORT = "(\d+)"',
        "extension/panel/panel.html": r"127\.0\.0\.1:(\d+)",
        "docs/extension.md": r"127\.0\.0\.1:(\d+)",
    }.items():
        assert re.findall(pattern, (ROOT / name).read_text("utf-8")) == [str(DEFAULT_PORT)]
