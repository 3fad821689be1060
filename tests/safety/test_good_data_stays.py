"""Nothing good is overwritten by something unchecked: a save, a backup, a key or a store."""

import shutil
import sqlite3
import stat
import subprocess
import sys
import time
import zipfile
from contextlib import closing, suppress

import pytest

from tests.support.club import ALICE, failure, letter, pbem
from tests.support.hosting import WEB, serving
from tests.support.town import Town, address


@pytest.fixture
def town(tmp_path):
    town = Town(tmp_path)
    town.add("ann", "ben", "cat")
    town.store, town.zip = town.club.home / "referee.sqlite", tmp_path / "club.zip"
    return town


def sql(town, statement, *values):
    with closing(sqlite3.connect(town.store)) as db, db:
        return db.execute(statement, values).fetchall()


def flip(town, column, table, where, mask=1):
    ((data,),) = sql(town, f"SELECT CAST({column} AS BLOB) FROM {table} WHERE {where}")
    data = data[:-9] + bytes([data[-9] ^ mask]) + data[-8:]
    value = "?" if column == "secret" else "CAST(? AS TEXT)"
    sql(town, f"UPDATE {table} SET {column} = {value} WHERE {where}", data)


def zero_root_page(town, table):
    ((page,),) = sql(town, "SELECT rootpage FROM sqlite_master WHERE name = ?", table)
    ((size,),) = sql(town, "PRAGMA page_size")
    with town.store.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def move_to(town, name, new):
    town.ask(name, f"address {new}")
    asked = town.reply(name, "confirm")[new.removesuffix("@town.test")][0]
    town.reply(new, "confirm", asked)


def kept_bytes(home):
    paths = (path for path in home.rglob("*") if path.relative_to(home).parts[0] != "mail")
    return b"".join(path.read_bytes() for path in paths if path.is_file())


@pytest.mark.parametrize(
    ("damage", "from_release"),
    [
        (("line", "entries", "game = 'ridge' AND n = 1"), False),
        (("line", "entries", "game = 'ridge' AND n = 4", 128), False),
        (("move", "entries", "game = 'ridge' AND n = 4"), False),
        (("secret", "games", "id = 'ridge'"), False),
        (("line", "entries", "game = 'ridge' AND n = 1"), True),
        (("move", "entries", "game = 'ridge' AND n = 4"), True),
    ],
)
def test_a_damaged_game_stops_alone_and_its_save_mends_it(town, damage, from_release):
    town.start("--deadline", "1d")
    town.play("ann", "end")
    town.club("new", "auction/pair", "--id", "other", "--seat=ann=cat", "--seat=ben=ann")
    town.wait()
    save = town.club.home / "saves" / "ridge.pbem"
    good = save.read_bytes()
    flip(town, *damage)
    if from_release:
        sql(town, "DELETE FROM marks WHERE name LIKE 'checksum%'")
    town.club.deliver(town.draft_reply("ben", "end", town.report("ben")))
    town.club.deliver(town.draft_reply("cat", "resign", town.report("cat")))
    assert "'ridge' is damaged" in town.club("run", "--now", town.now.isoformat(), code=1).stderr
    assert "is paused" in town.wait(days=9)["ben"][0].subject
    assert save.read_bytes() == good
    assert "other" not in town.club("game", "list").stdout
    assert "'ridge' is damaged" in town.club.failure("backup", town.zip)
    town.club("restore", save)
    assert "Your orders were played" in town.wait()["ben"][-1].prose
    pbem("verify", save, "--against", town.club.file(good))


def test_a_save_that_is_ahead_of_the_store_is_kept(town, tmp_path):
    town.start()
    shutil.copy(town.store, tmp_path / "old")
    town.play("ann", "end")
    newer = (town.club.home / "saves" / "ridge.pbem").read_bytes()
    shutil.copy(tmp_path / "old", town.store)
    town.club("game", "pause", "ridge")
    assert newer in [path.read_bytes() for path in (town.club.home / "saves").iterdir()]


@pytest.mark.parametrize("left", [0, 1])
def test_an_emptied_store_is_refused_and_the_mail_stays(town, left):
    town.start()
    town.store.write_bytes(town.store.read_bytes()[:left])
    town.club.deliver(town.draft_reply("ann", "end"))
    town.club("doctor", code=1)
    assert "lost its contents" in town.club.failure("run")
    assert len(list((town.club.home / "mail" / "in" / "new").iterdir())) == 1


@pytest.mark.parametrize("table", ["entries", "players", "ladders"])
def test_a_damaged_store_does_not_replace_a_backup(town, table):
    town.start()
    town.club("backup", town.zip)
    town.club("backup", town.zip)
    good = town.zip.read_bytes()
    zero_root_page(town, table)
    assert "no backup was written" in town.club.failure("backup", town.zip)
    assert town.zip.read_bytes() == good
    said = town.club("restore", town.zip).stdout
    assert ("nothing is mailed yet" in said) == (table == "players")


def test_no_command_writes_over_a_key_a_store_a_backup_or_a_save(club, tmp_path):
    report = club.start()[ALICE]
    key, mail, orders = club.key(ALICE), club.file(report.raw, ".eml"), club.file("end # my plan")
    seat, backup = tmp_path / "seat.pbem", tmp_path / "club.zip"
    for _ in range(2):
        club("export", "ridge", "--seat", "marines", "-o", seat)
    club("backup", backup)
    (tmp_path / "link").symlink_to(key)
    own = ("referee.key", "referee.key.pub", "referee.sqlite", "pbem.toml", "saves/ridge.pbem")
    copy = shutil.copy(club.home / "saves" / "ridge.pbem", tmp_path / "copy.pbem")
    precious = [key, tmp_path / "link", copy, *(club.home / name for name in own)]
    writers = [
        (("move", mail, orders, "--key", key, "-o"), [mail, seat, backup]),
        (
            ("sign", club.file("games"), "--referee", "SHA256:" + "A" * 43, "--key", key, "-o"),
            [seat],
        ),
        (("export", "ridge", "-o"), [backup]),
        (("backup",), [seat]),
        (("show", mail, "--png"), [mail, seat]),
        (("replay", mail, "--html"), [seat]),
        (("replay", mail, "--gif"), None),
        (("scenario", "check", "hulk/first-contact", "--png"), None),
        (("scenario", "generate", "--seed", "1", "-o"), None),
    ]
    for words, more in writers:
        for path in [key] if more is None else [*precious, *more]:
            before = path.read_bytes()
            assert "is not overwritten" in club.failure(*words, path)
            assert path.read_bytes() == before
    assert "my plan" not in pbem("move", mail, orders, "--key", key).stdout
    pbem("init", tmp_path / "other", "--address", "other@club.test")
    assert "another referee's" in failure("--home", tmp_path / "other", "backup", backup)
    for flag in ("--html", "--gif"):
        pbem("replay", seat, flag, tmp_path / flag[2:])
        assert mode(tmp_path / flag[2:]) == 0o600


def test_a_restore_keeps_the_present_accounts_and_configuration(town, tmp_path):
    town.add("dan", keys=True)
    town.start()
    town.club("new", "auction/pair", "--id", "duel", "--seat=ann=dan", "--seat=ben=ann")
    town.wait()
    town.club("backup", town.zip)
    move_to(town, "ann", "new@town.test")
    town.ask("ben", "stop")
    pbem("keygen", "-o", tmp_path / "spare.key")
    town.write("dan", town.sign("dan", f"key {(tmp_path / 'spare.key.pub').read_text()}"))
    town.club("player", "forget", "cat")
    town.add("eve")
    town.club.configure(WEB.replace("true", "false"))
    before = town.club("player", "list", "--json").stdout
    town.club("restore", town.zip)
    assert town.club("player", "list", "--json").stdout == before
    assert "public = false" in (town.club.home / "pbem.toml").read_text()
    assert address("cat").encode() not in kept_bytes(town.club.home)
    assert set(town.wait()) == {"new", "dan"}
    town.club("game", "resume", "duel")
    signed = town.club.signed(town.wait()["dan"][-1], "resign")
    assert "not the key of the seat" in town.write("dan", "", move_txt=signed)["dan"][0].prose


def test_a_new_home_is_private_and_mails_nothing_until_resumed(town, tmp_path):
    town.start()
    town.club("backup", town.zip)
    town.club.home = tmp_path / "elsewhere"
    town.club.home.mkdir(mode=0o755)
    assert "ann: ann@town.test, active" in town.club("restore", town.zip).stdout
    assert (mode(town.club.home), mode(town.club.home / "referee.key")) == (0o700, 0o600)
    assert town.write("cat", "settings") == {}
    assert "pbem resume" in town.club("status", code=1).output
    town.club("resume")
    assert {"ann", "ben"} <= set(town.wait())


def test_a_forgotten_member_leaves_no_address_past_or_present(town, tmp_path):
    town.start()
    town.club("backup", town.zip)
    town.club("restore", town.zip)
    town.wait()
    town.club("game", "end", "ridge")
    move_to(town, "ann", "second@town.test")
    (town.club.home / "restoring-killed").mkdir()
    shutil.copy(town.store, town.club.home / "restoring-killed")
    shutil.copy(town.club.home / "referee.log", town.club.home / "referee.log.1")
    town.club("player", "forget", "ann")
    data = kept_bytes(town.club.home)
    assert b"ben@town.test" in data
    assert b"ann@town.test" not in data
    assert b"second@town.test" not in data


def test_a_backup_with_a_wrong_bit_in_its_directory_is_refused_or_whole(town, tmp_path):
    town.club("backup", town.zip)
    good, refused = town.zip.read_bytes(), 0
    for at in range(good.index(b"PK\x01\x02"), len(good), 5):
        town.zip.write_bytes(good[:at] + bytes([good[at] ^ 1 << at % 8]) + good[at + 1 :])
        home = tmp_path / f"home{at}"
        try:
            assert "is damaged" in failure("--home", home, "restore", town.zip)
        except AssertionError:
            assert "ann@town.test" in pbem("--home", home, "player", "list").stdout
        else:
            refused += 1
            assert [path.name for path in home.iterdir()] == ["run.lock"]
    assert refused > 10


def test_a_backup_that_would_unpack_to_too_much_is_refused(town):
    with zipfile.ZipFile(town.zip, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = b"pbem backup 1"
        archive.writestr("pbem.toml", bytes(2_000_000))
    assert "over 1 MB" in town.club.failure("restore", town.zip)


def test_a_move_that_comes_during_a_restore_is_played_once_in_the_restored_store(club, tmp_path):
    report = club.start()[ALICE]
    club("backup", tmp_path / "club.zip")
    command = [sys.executable, "-m", "pbem", "--home", club.home]
    with subprocess.Popen([*command, "run", "--watch"], stderr=subprocess.DEVNULL) as watch:
        try:
            with closing(sqlite3.connect(club.home / "referee.sqlite")) as db:
                query = "SELECT value FROM marks WHERE name = 'last good run'"
                first = db.execute(query).fetchall()
                until(lambda: db.execute(query).fetchall() != first)
                db.execute("BEGIN IMMEDIATE")  # Keeps the restore at work.
                restore = subprocess.Popen([*command, "restore", tmp_path / "club.zip"])
                until(lambda: list(club.home.glob("restoring-*")))
                club.deliver(letter(ALICE, move_txt=club.signed(report, "end")))
                time.sleep(0.6)  # The watch opens the old store, and waits for the lock.
            assert restore.wait() == 0
            until(lambda: len(list((club.home / "mail" / "out" / "new").iterdir())) >= 4)
        finally:
            watch.terminate()
    assert sum("Your orders were played" in mail.prose for mail in club.collect()) == 1
    assert sum('"kind":"batch"' in line for line in club.log()) == 1


def until(condition):
    for _ in range(600):
        with suppress(FileNotFoundError):
            if condition():
                return
        time.sleep(0.05)
    pytest.fail("it never happened")


def test_a_server_that_is_running_goes_on_with_the_restored_store(town):
    town.club.configure(WEB)
    town.start()
    town.club("backup", town.zip)
    with serving(town) as site:
        old = site.open(town.report("ann"))
        assert old.ask("frame").status == 200
        town.club("restore", town.zip)
        assert old.ask("frame").status in (401, 403)
        town.club("game", "resume", "ridge")
        town.wait()
        site.open(town.report("ann")).click("end")
    assert sum('"kind":"batch"' in line for line in town.club.log()) == 1
