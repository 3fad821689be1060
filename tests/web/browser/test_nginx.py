"""`pbem serve` behind a real nginx, set up as docs/serving.md says."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
import trustme
from playwright.sync_api import expect

from pbem.web.server import listen
from tests.support.manual import ROOT, blocks
from tests.support.town import Town

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
_BUFFERS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")

pytestmark = pytest.mark.skipif(not NGINX, reason="nginx is not installed")


def documented(language, changes):
    """The page's first block in that language, with this test's addresses and files put in."""
    text = blocks((ROOT / "docs" / "serving.md").read_text(), language)[0]
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, str(new))
    return text


@contextmanager
def running(port, *command):
    with subprocess.Popen(command) as process:
        try:
            deadline = time.monotonic() + 60
            while True:
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                assert process.poll() is None and time.monotonic() < deadline
                time.sleep(0.05)
            yield
        finally:
            process.terminate()


def nginx(folder, outer, inner):
    issued = trustme.CA().issue_cert("127.0.0.1")
    issued.cert_chain_pems[0].write_to_path(folder / "fullchain.pem")
    issued.private_key_pem.write_to_path(folder / "privkey.pem")
    changes = {
        "listen 443": f"listen 127.0.0.1:{outer}",
        "/etc/letsencrypt/live/example.org": folder,
        "example.org": "127.0.0.1",
        "127.0.0.1:8080": f"127.0.0.1:{inner}",
    }
    buffers = "".join(f"{name}_temp_path {folder / name};" for name in _BUFFERS)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/nginx.pid; events {{}}"
        f"http {{ access_log {folder}/access.log; {buffers} {documented('nginx', changes)} }}"
    )
    return running(outer, NGINX, "-e", "stderr", "-c", folder / "nginx.conf")


def test_a_report_links_to_a_seat_behind_tls_and_a_path(tmp_path, held, visit):
    with listen(0) as first, listen(0) as second:
        outer, inner = first.getsockname()[1], second.getsockname()[1]
    web = documented("toml", {"example.org": f"127.0.0.1:{outer}", "8080": inner})
    town = Town(tmp_path, f"\n{web}")
    town.add("ann", "ben")
    town.start()
    serve = (sys.executable, "-m", "pbem", "--home", town.club.home, "serve")
    held.enter_context(running(inner, *serve))
    held.enter_context(nginx(tmp_path, outer, inner))

    board = visit("about:blank")
    browser = board.page.context.new_cdp_session(board.page)
    held.callback(browser.detach)
    browser.send("Security.setIgnoreCertificateErrors", {"ignore": True})
    link = re.search(r"https://\S+#(\w+)", town.report("ann").text)
    board.page.goto(link[0])
    board.select("M1")
    board.aim_at("8,4")
    board.page.reload()  # The move has spent the link, so this takes the cookie.
    expect(board.spot("M1")).to_have_attribute("data-square", "8,4")
    expect(board("#headline")).to_have_text("Your move")

    (cookie,) = board.page.context.cookies(link[0])
    assert (cookie["path"], cookie["secure"], cookie["httpOnly"]) == ("/pbem/", True, True)
    logged = (tmp_path / "access.log").read_text()
    assert "POST /pbem/games/ridge/api/orders" in logged
    assert link[1] not in logged and cookie["value"] not in logged
