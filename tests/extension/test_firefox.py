"""The extension as shipped, in a real Firefox, driven over its Marionette protocol."""

import json
import shutil
import socket
import subprocess
import time
from itertools import count, takewhile

import pytest

from support import GOAL, ROOT, unavailable

PATIENCE_SECONDS = 90
ADDON = json.loads((ROOT / "extension/manifest.json").read_bytes())["browser_specific_settings"]
UUID = "0b6f3c52-7f0e-4a55-9d0a-5a1c2e7d9b41"
PREFERENCES = {
    "marionette.port": 0,
    "extensions.webextensions.uuids": json.dumps({ADDON["gecko"]["id"]: UUID}),
    "network.proxy.type": 0,
    "network.dns.forceResolve": "127.0.0.1",  # so that Firefox's own services are never reached
}
CLICK_TOOLBAR = """const { ExtensionParent } =
        ChromeUtils.importESModule("resource://gre/modules/ExtensionParent.sys.mjs");
    const { extension } = WebExtensionPolicy.getByID(arguments[0]);
    ExtensionParent.apiManager.global.browserActionFor(extension).triggerAction(window);"""


def until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, "The condition never came true."
        time.sleep(0.1)
    return result


class Firefox:
    def __init__(self, stream):
        self.stream, self.numbers = stream, count()
        self._receive()
        self.send("WebDriver:NewSession")

    def _receive(self):
        digits = takewhile(bytes.isdigit, iter(lambda: self.stream.read(1), b""))
        return json.loads(self.stream.read(int(b"".join(digits))))

    def send(self, command, **parameters):
        message = json.dumps([0, next(self.numbers), command, parameters]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self._receive()
        assert error is None, error
        return result

    def run(self, script, *args, context="content"):
        self.send("Marionette:SetContext", value=context)
        return self.send("WebDriver:ExecuteScript", script=script, args=args)["value"]


@pytest.fixture
def firefox(tmp_path):
    program = shutil.which("firefox-esr") or unavailable("firefox-esr is not installed.")
    profile = tmp_path / "profile"
    profile.mkdir()
    lines = (f"user_pref({json.dumps(key)}, {json.dumps(to)});" for key, to in PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(lines))
    flags = ["--headless", "--marionette", "--remote-allow-system-access", "--no-remote"]
    with subprocess.Popen([program, *flags, "--profile", profile]) as process:
        try:
            note = profile / "MarionetteActivePort"
            port = int(until(lambda: note.exists() and note.read_text()))
            with (
                socket.create_connection(("127.0.0.1", port), PATIENCE_SECONDS) as connection,
                connection.makefile("rwb") as stream,
            ):
                yield Firefox(stream)
        finally:
            process.terminate()


def test_it_pairs_judges_and_highlights_in_firefox(served, site, quote, firefox):
    sentence = "The shop replaced a bent mudguard within a week."
    quote(sentence)
    served.run("generate_criteria", goal_text=GOAL).raise_for_status()
    addon = firefox.send("Addon:Install", path=str(ROOT / "extension"), temporary=True)["value"]

    firefox.send("WebDriver:Navigate", url=f"moz-extension://{UUID}/panel/panel.html")
    until(lambda: "Pair with goalgraph" in firefox.run("return document.body.innerText"))
    firefox.run(
        """const field = document.querySelector("input");
        field.value = arguments[0];
        field.form.requestSubmit();""",
        served.link,
    )
    until(lambda: GOAL in firefox.run("return document.body.innerText"))

    firefox.send("WebDriver:Navigate", url=site.publish("/a", host="127.0.0.1"))
    highlighted = "return [...CSS.highlights.get('goalgraph-quote') ?? []].join('')"

    def click_and_look():
        """The first click only opens the sidebar."""
        firefox.run(CLICK_TOOLBAR, addon, context="chrome")
        time.sleep(1)
        return firefox.run(highlighted)

    assert until(click_and_look) == sentence
    assert firefox.run("return SidebarController.isOpen", context="chrome")
