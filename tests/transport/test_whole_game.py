"""Two people play through real servers, using nothing but what their mails contain."""

import json
import re
import shutil
import subprocess
from random import Random

from tests.support.club import ALICE, BOB, letter, pbem


def choose(report, generator):
    """Take the "#" off an option in orders.txt: an attack if there is one, or an approach."""
    offered = re.findall(r"(?m)^# ((?:[A-Z]\d|end)[^#\n]*)", report.files["orders.txt"].decode())
    for word in ("until dead", "charge", "goto"):
        wanted = [order for order in offered if word in order]
        if wanted and generator.random() < 0.7:
            return generator.choice(wanted).strip()
    return "end"


def by_pbem_move(club, report, order):
    move = club.file(b"")
    eml, orders = club.file(report.raw, ".eml"), club.file(order)
    pbem("move", eml, orders, "--key", club.key(report.to), "-o", move)
    return letter(report.to, move_txt=move.read_bytes())


def by_ssh_keygen(club, report, order):
    orders = club.file(report.files["orders.txt"] + order.encode())
    command = ["ssh-keygen", "-Y", "sign", "-n", "pbem", "-f", club.key(report.to), orders]
    subprocess.run(command, check=True, capture_output=True)
    signature = orders.with_suffix(".txt.sig").read_bytes()
    return letter(report.to, orders_txt=orders.read_bytes(), orders_txt_sig=signature)


def test_a_whole_game_by_signed_mail_over_imap_and_smtp(club, any_provider):
    any_provider.serve(club)
    signs = {
        ALICE: by_pbem_move,
        BOB: by_ssh_keygen if shutil.which("ssh-keygen") else by_pbem_move,
    }
    generator, latest, saves, results = Random(1), {}, {}, {}
    club.new()
    for _ in range(500):
        for report in club.run():
            assert not report.subject.startswith("Not played"), report.text
            (data,) = (data for name, data in report.files.items() if name.endswith(".pbem"))
            save = club.file(data, ".pbem")
            against = ("--against", saves[report.to]) if report.to in saves else ()
            results[report.to] = json.loads(pbem("verify", save, "--json", *against).stdout)
            latest[report.to], saves[report.to] = report, save
        movers = [report for report in latest.values() if report.subject.startswith("Your move")]
        if not movers:
            break
        (report,) = movers
        assert results[report.to]["deferred"] > 0
        club.deliver(signs[report.to](club, report, choose(report, generator)))
    assert all(report.subject.startswith("Game over") for report in latest.values())
    assert results[ALICE] == results[BOB]
    assert results[ALICE]["finished"]
    assert (results[ALICE]["deferred"], results[ALICE]["vouched"]) == (0, 0)
    assert results[ALICE]["actions"] > 20
