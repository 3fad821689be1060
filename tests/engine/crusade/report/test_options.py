from engine.core.syntax import order_lines
from engine.crusade.rules import blips
from pbem.reports.report import Extras, Referee, report
from tests.engine.crusade.drill import GAME, Drill
from tests.support.games import REFEREE, opened, send, started


def offered(drill, seat=None):
    return {option.order: option for option in GAME.options(drill.view(seat))}


def test_the_whole_turn_in_one_line_comes_first():
    drill = Drill().figure("W1", "1,1").alien("ork", "9,1")
    assert next(iter(offered(drill))) == "all advance"


def test_a_shot_shows_its_exact_odds_and_names_its_piece_and_target():
    shot = offered(Drill("." * 12).figure("W1", "1,1").alien("gretchin", "12,1"))["W1 shoot G1"]
    assert (shot.note, shot.piece, shot.target) == ("56% to kill G1", "W1", "G1")
    assert shot.group.startswith("W1 Warrior (shuriken catapult) at 1,1")


def test_a_blast_that_would_catch_a_friend_says_so_and_is_not_listed():
    drill = Drill("." * 9).figure("W1", "1,1", "missile-launcher").figure("W2", "9,1")
    options = offered(drill.alien("ork", "8,1"))
    assert "YOUR W2" in options["W1 shoot 8,1"].note
    assert (options["W1 shoot 8,1"].listed, options["W1 shoot 7,1"].listed) == (False, True)


def test_a_figure_with_no_target_is_offered_the_move_that_gives_it_one():
    drill = Drill("....\n###.\n###.").figure("W1", "1,1", "shuriken-cannon").alien("ork", "4,3")
    assert offered(drill)["W1 goto 4,1 shoot best"].target == "O1"


def test_the_acting_figures_moves_are_offered_but_not_listed():
    move = offered(Drill().figure("W1", "1,1").play("W1 ready"))["W1 move 4,2"]
    assert (move.cost, move.target, move.listed) == ("3 steps", (4, 2), False)


def test_setting_up_offers_end_first_and_each_card_with_what_it_does():
    options = offered(Drill(mustering=True))
    assert next(iter(options)) == "end"
    assert options["swap move-it for fire"].note == "each figure shoots twice over"


def test_every_example_in_the_phrasebook_can_be_read():
    for drill in (Drill(mustering=True, blips={"ork": 1}), Drill()):
        for seat in drill.table.seats:
            phrases = GAME.phrasebook(drill.view(seat))
            assert phrases
            for example, _ in phrases:
                assert GAME.parse(order_lines(example)[0].words, 1)


def test_a_report_with_thirty_aliens_in_a_melee_is_not_clipped():
    log = started(opened("crusade/retrieval"), policy="replies")
    for seat in ("eldar", "alien"):
        send(log, seat, "end")
    state = log.table.state
    near = list(state.board.distances(*state.mission.entrance("eldar")))
    for piece, square in zip(state.side("eldar"), near[::4], strict=False):
        state.put(piece, square)
    for number, square in enumerate([at for at in near if at not in state.at][:30]):
        blips.new_alien(state, ("gretchin", "ork", "chaos-heavy")[number % 3], square)
    for state.seat in ("eldar", "alien"):
        mail = report(log, state.seat, 0, Referee("referee@club.test", REFEREE), Extras())
        assert "to kill" in mail.text
        assert len(mail.html.encode()) < 90_000
