from contextlib import closing

from pbem.store.database import Store


def test_a_climb_moves_down_only_those_who_are_passed(tmp_path):
    with closing(Store(tmp_path / "store")) as store:
        for name in "abcde":
            player = store.players.add(f"{name}@club.test", name, None, True)
            for game in ("hulk", "squads"):
                store.ladders.join(game, player.id, 25, 8)
        store.ladders.lift("hulk", 4, 2)
        store.ladders.lift("hulk", 1, 3)
        climbers = store.ladders.active("hulk")
        assert [(c.rung, c.player) for c in climbers] == list(enumerate([1, 4, 2, 3, 5], 1))
        assert [c.player for c in store.ladders.active("squads")] == [1, 2, 3, 4, 5]
