import base64
import hashlib
import json
import tomllib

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
