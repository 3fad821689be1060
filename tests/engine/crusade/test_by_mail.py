"""Missions One and Four, between people who have nothing but their mail."""

from tests.support.postal import Postal


def blips(state, seat):
    """Those that no card has shown to a squad."""
    if seat == "alien":
        return []
    unseen = {piece.id: piece.handle for piece in state.pieces.values() if piece.is_blip}
    shown = state.squads[seat].scanned
    return [handle for name, handle in (unseen | state.unplaced).items() if name not in shown]


def test_mission_one_and_the_recognition_that_it_earns(tmp_path):
    game = Postal(tmp_path, "crusade/retrieval", blips)
    match = game.finish(auto_after=8)
    level = match.game.earned(match.table.state)["recognition"]
    assert match.opening.options == {"recognition": "avenger"}
    assert f"goes from avenger to {level} (the Exarch's level" in game.report("eldar").prose
    assert level != "avenger", "this seed must earn a level, for the next line to mean something"
    game.town.ask("eldar", "challenge retreat bot:tactical")
    assert game.report("eldar").save.match.opening.options == {"recognition": level}


def test_mission_four_with_three_people_and_two_computer_players(tmp_path):
    computer = ["imperial-fists", "ultramarines"]
    game = Postal(tmp_path, "crusade/navigator", blips, computer=computer)
    assert game.finish(auto_after=6).table.state.turn > 5
    assert set(game.mails) == {"blood-angels", "eldar", "alien"}
