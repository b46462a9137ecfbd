"""Playing on the reference server."""

import json
import signal
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from desktop import settings_file, share_of_magenta, until, write_magenta
from serving import Visitor

FLOOR = (0, 60, 60, 70)


def test_players_see_each_other_chat_and_keep_their_names(serve, start, keep, home):
    server = serve()
    client = start("--connect", server.address, "--name", "Ada", http_proxy="127.0.0.1:1").play()
    empty = client.part(45, 45, 55, 65)
    visitor = keep(Visitor(server, "Bo %s"))
    visitor.walk((0.5, 3.5))
    until(lambda: np.mean(client.part(45, 45, 55, 65) != empty) > 0.5, "the visitor's figure")
    visitor.to_say.append("Привет, 100%n")
    client.expect("^Bo %s: Привет, 100%n$")
    client.say("<b>we</b> & q")
    until(lambda: ("Ada", "<b>we</b> & q") in visitor.heard)
    assert client.statistics()["holding"] == "1 stone", "what is typed reaches the game too"

    # In the menu, a name that is in use is refused, and another is taken on the spot.
    client.key("Escape")
    client.click(240, 62)
    for name, answer in [("Bo %s", "You keep your name: .*taken"), ("Eve", None)]:
        client.click(500, 466)
        client.do("keydown", "ctrl")
        client.key("a")
        client.do("keyup", "ctrl")
        client.do("type", name)
        client.key("Return")
        if answer:
            client.expect(answer)
    client.key("Escape")
    client.say("again")
    until(lambda: ("Eve", "again") in visitor.heard)
    assert 'name = "Eve"' in settings_file(home).read_text()
    assert client.stop() == 0

    stranger = start("--connect", server.address, XDG_DATA_HOME=str(home / "other"))
    until(
        lambda: any(line.startswith("Not connected") and "Eve" in line for line in stranger.lines)
    )
    stranger.stop()
    start("--connect", f"http://{server.address}/index.html").play()
    [token] = (home / ".local/share/voxrt/tokens").iterdir()
    assert token.stat().st_mode & 0o077 == 0


def test_a_server_that_stops_is_noticed_and_joined_again(serve, start, home):
    write_magenta(home / "packages/paint/stone.png", (16, 16))
    server = serve("--packages", "packages")
    client = start("--connect", server.address).play()
    assert share_of_magenta(client.part(*FLOOR)) == 1

    server.process.send_signal(signal.SIGSTOP)
    client.expect("Not connected: the server does not answer")
    server.process.send_signal(signal.SIGCONT)
    client.expect("The world is ready")

    # It comes back without its package.
    server.stop()
    client.expect("Not connected")
    serve(port=server.port)
    client.expect("The world is ready")
    client.wait_for_frames()
    assert share_of_magenta(client.part(*FLOOR)) == 0
    assert client.statistics()["holding"] == "1 stone"
    assert not list(home.glob(".cache/**/stone.png"))


def manifest(**changes):
    file = {"path": "a.png", "kind": "texture", "size": 4, "sha256": "0" * 64} | changes
    return json.dumps({"packages": [{"name": "p", "files": [file]}]})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (None, "play/api/manifest answered 404"),
        ("<html>", "not a voxrt server"),
        (manifest(), "a.png does not have the SHA-256"),
        (manifest(size=3), "longer than 3 bytes"),
        (manifest(size=1 << 40), "over the limit"),
        (manifest(path="../a.png"), "has the name"),
    ],
    ids=range(6),
)
def test_a_bad_manifest_is_named_and_nothing_of_it_is_kept(start, home, text, cause):
    for path, contents in {"packages/p/a.png": "four", "api/manifest": text}.items():
        if contents:
            (home / "play" / path).parent.mkdir(parents=True)
            (home / "play" / path).write_text(contents)
    handler = partial(SimpleHTTPRequestHandler, directory=home)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        threading.Thread(target=site.serve_forever, args=[0.01], daemon=True).start()
        client = start("--connect", f"http://127.0.0.1:{site.server_port}/play")
        until(lambda: any(cause in line for line in client.lines), cause)
        site.shutdown()
    assert client.stop() == 0
    assert not list(home.glob(".cache/**/*.png"))
