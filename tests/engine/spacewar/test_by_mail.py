"""Spacewar's three games, between people who have nothing but their mail."""

from tests.support.club import ALICE, failure, pbem
from tests.support.postal import Postal


def stacks(state, seat):
    return [card for who, stack in state.stacks.items() for card in list(stack)[who == seat :]]


def test_the_standard_game_takes_few_mails(tmp_path):
    def unplayed(state, seat):
        return [card for card in stacks(state, seat) if card not in state.seen]

    game = Postal(tmp_path, "spacewar/standard-3", unplayed, computer=["green"])
    assert game.finish().closing.winners
    assert max(game.mails.values()) <= 20


def test_deadly_doubles(tmp_path):
    def face_down(state, seat):
        return [state.cards[square] for square in state.unseen]

    match = Postal(tmp_path, "spacewar/doubles", face_down).finish()
    assert sum(match.table.state.pairs.values()) == 35


def test_attack_with_every_option(tmp_path):
    def ranks(state, seat):
        return [stand.rank for stand in state.stands.values() if stand.seat != seat]

    options = [f"--option={name}" for name in ("abilities=on", "packs=2", "terrain=on")]
    match = Postal(tmp_path, "spacewar/attack", ranks, *options).finish()
    assert match.table.state.killed


def test_the_owner_of_a_pack_edits_a_copy_and_the_save_carries_it(club):
    pbem("scenario", "copy", "spacewar/standard", club.folder / "mine")
    scenario, pack = club.folder / "mine/standard.toml", club.folder / "mine/pack.csv"
    assert "exists already" in failure("scenario", "copy", "spacewar/standard", pack.parent)
    rows = (
        pack.read_text()
        .replace("Boglob", "Gobbo")
        .translate(str.maketrans(",;", ";,"))
        .splitlines()
    )
    pack.write_text("\r\n".join(["My pack", "", *rows]), encoding="utf-8-sig")
    seats = (f"--seat=red={ALICE}", "--seat=blue=bot:random")
    club("new", scenario, "--id", "beside", *seats)
    club("new", "spacewar/standard", "--id", "named", "--sheet", f"cards={pack}", *seats)
    pack.write_text("\n".join([*rows[:3], rows[3].replace(";", ";many;", 2)[:40], *rows[4:]]))
    assert "pack.csv, row 4: " in pbem("scenario", "check", scenario, code=1).stderr
    pack.unlink()
    names = [{unit.name for unit in mail.save.match.setup.scenario.units} for mail in club.run()]
    assert [("Gobbo" in pack, "Boglob" in pack) for pack in names] == [(True, False)] * 2
