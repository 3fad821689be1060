"""Run by install.sh, in a fresh install. Standard input lists the files that it must hold."""

import json
import subprocess
import sys
import sysconfig
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

SITE = Path(sysconfig.get_path("purelib"))
PBEM = Path(sysconfig.get_path("scripts")) / "pbem"


def check_files(names):
    missing = [name for name in names if not (SITE / name).is_file()]
    assert not missing, f"not installed: {missing}"
    pages = [name for name in names if name.endswith("/rules.md")]
    assert pages
    for name in pages:
        assert (SITE / name).read_text("utf-8").startswith("# "), name


def check_scenarios(names):
    listed = json.loads(subprocess.check_output([PBEM, "scenarios", "--json"]))
    files = {name for name in names if name.endswith(".toml") and name.count("/") == 2}
    assert {f"scenarios/{scenario['id']}.toml" for scenario in listed} == files
    return len(listed)


def check_play(names):
    command = [PBEM, "play", "hulk/first-contact", "--bot", "genestealers=tactical", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as server:
        try:
            url, _, token = server.stdout.readline().decode().strip().partition("#")
            assert token, server.stderr.read().decode()

            def get(path):
                request = Request(url + path, headers={"Authorization": f"Bearer {token}"})
                with build_opener(ProxyHandler({})).open(request, timeout=60) as response:
                    return response.read()

            assert b"static/main.js" in get("")
            assert b"<svg" in get("api/frame")
            for name in names:
                if name.startswith("pbem/web/static/"):
                    assert get(name.removeprefix("pbem/web/")) == (SITE / name).read_bytes(), name
        finally:
            server.terminate()


if __name__ == "__main__":
    names = sys.stdin.read().splitlines()
    check_files(names)
    scenarios = check_scenarios(names)
    check_play(names)
    print(f"OK: {len(names)} files and {scenarios} scenarios are installed, and the board serves.")
