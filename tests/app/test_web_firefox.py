"""The page in the system's Firefox. Playwright cannot drive its ESR, so this speaks WebDriver BiDi."""

import json
import shutil
import subprocess
from itertools import count

import pytest
from websockets.sync.client import connect

from tests.app.test_service import post
from tests.browsing import PATIENCE, READY

FIREFOX = shutil.which("firefox-esr")
pytestmark = pytest.mark.skipif(not FIREFOX, reason="firefox-esr is not on the PATH")

PREFERENCES = {
    "network.dns.disabled": True,  # so that it calls nobody but the server
    "network.proxy.type": 0,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "ui.prefersReducedMotion": 1,
}
FOUND = f"""async function found(selector) {{
  for (const end = Date.now() + {PATIENCE}; Date.now() < end; await new Promise((go) => setTimeout(go, 20))) {{
    const fault = document.querySelector("#problem:not([hidden]), #failed:not([hidden])");
    if (fault) throw new Error(fault.textContent);
    if (document.querySelector(selector)?.checkVisibility()) return document.querySelector(selector);
  }}
  throw new Error("nothing matches " + selector);
}}"""


class Firefox:
    def __init__(self, socket):
        self.socket, self.ids, self.faults = socket, count(), []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.context = self.send("browsingContext.getTree")["contexts"][0]["context"]

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        while (answer := json.loads(self.socket.recv(2 * PATIENCE / 1000)))["type"] == "event":
            self.faults += [answer["params"]["text"]] * (answer["params"]["level"] == "error")
        assert answer["type"] == "success", answer
        return answer["result"]

    def visit(self, url):
        for each in ("about:blank", url):
            self.send("browsingContext.navigate", context=self.context, url=each, wait="complete")

    def on(self, selector, member):
        """A member of the first element that matches, such as `click()`, once it is to be seen."""
        expression = f"({FOUND})({json.dumps(selector)}).then((element) => element.{member})"
        outcome = self.send(
            "script.evaluate", expression=expression, target={"context": self.context}, awaitPromise=True
        )
        assert outcome["type"] == "success", outcome["exceptionDetails"]["text"]
        return outcome["result"].get("value")


@pytest.fixture
def firefox(tmp_path):
    (tmp_path / "user.js").write_text("".join(f'user_pref("{k}", {json.dumps(v)});\n' for k, v in PREFERENCES.items()))
    command = [
        FIREFOX,
        "--headless",
        "--no-remote",
        "--profile",
        tmp_path,
        "--remote-debugging-port",
        "0",
        "about:blank",
    ]
    environment = {"HOME": str(tmp_path), "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}  # or it ignores the settings' server
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as process:
        try:
            address = next(line.split()[-1] for line in process.stderr if "WebDriver BiDi listening" in line)
            with connect(f"{address}/session", proxy=None, max_size=None) as socket:
                yield (browser := Firefox(socket))
                assert browser.faults == []
        finally:
            process.kill()


def test_a_dogfight_is_set_up_played_and_replayed_and_a_table_is_drawn(firefox, server, api):
    firefox.visit(f"{server}/#play?seed=1")
    firefox.on("#start", "click()")
    while firefox.on(READY, "textContent") != "Fly again":
        firefox.on(READY, "click()")
    address = firefox.on("#battle", "baseURI")
    (payoff,) = api.get(f"/v1/matches/{address.rpartition('/')[2]}").json()["payoffs"]
    assert f"{abs(payoff):.3f}" in firefox.on("#score", "textContent")
    firefox.visit(f"{address}/1/2")
    assert firefox.on("[type=range]", "value") == "2"

    battle = post(api, "matches", game="air-war", opponent="scripted", seed=1)
    firefox.visit(f"{server}/#match/{battle['id']}")
    firefox.on(READY, "textContent")
    assert firefox.on("#prompt", "textContent") == battle["decision"]["question"]
    assert firefox.on(".tabletop", "offsetHeight") > 200
