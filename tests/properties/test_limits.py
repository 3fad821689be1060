"""Each stated limit: what is at it is taken, and what is past it is refused by name."""

from pbem.files import MB
from tests.support.club import ALICE, failure, pbem
from tests.support.games import opened, save_bytes, started


def open_map(width, height):
    rows = "\n".join(["." * width] * height)
    return (
        'format = 1\ngame = "hulk"\ntitle = "Hold"\nbriefing = "Wait."\nturn_limit = 9\n'
        f'at_limit = "draw"\nmap = """\n{rows}\n"""\n'
        'marines = [{ at = "1,1", facing = "east" }]\n'
        'genestealers = [{ at = "2,2", facing = "east" }]\n'
        'objectives.marines = { kind = "survive", turns = 9 }\n'
    )


def test_a_batch_may_hold_2000_orders(club):
    report = club.start()[ALICE]
    log, idle = club.log(), "M1 turn left if M2 dead\n"
    refusal = club.answer(report, idle * 2000 + "end")[ALICE]
    assert "at most 2,000 orders" in refusal.prose
    assert club.log() == log
    club.answer(refusal, idle * 1999 + "end")
    assert len(club.log()) == len(log) + 1


def test_a_map_may_be_128_squares_each_way(tmp_path):
    path = tmp_path / "hold.toml"
    path.write_text(open_map(128, 128))
    pbem("scenario", "check", path)
    for size in [(129, 128), (128, 129)]:
        path.write_text(open_map(*size))
        assert "the most is 128 each way" in failure("scenario", "check", path)


def test_a_scenario_may_be_1_mb(tmp_path):
    path = tmp_path / "hold.toml"
    path.write_bytes(open_map(3, 3).encode().ljust(MB, b"#"))
    pbem("scenario", "check", path)
    path.write_bytes(path.read_bytes() + b"#")
    assert "a scenario may be at most 1 MB" in failure("scenario", "check", path)


def test_a_key_of_very_many_dotted_parts_is_refused_before_it_is_parsed(tmp_path):
    path = tmp_path / "hold.toml"
    path.write_text("format = 1\n" + "a." * 2000 + "a = 1\n")
    assert "line 2: a key has too many dotted parts" in failure("scenario", "check", path)


def test_a_save_may_be_64_mb(tmp_path):
    path = tmp_path / "long.pbem"
    path.write_bytes(save_bytes(started(opened())).ljust(64 * MB))
    pbem("verify", path)
    with path.open("ab") as file:
        file.write(b" ")
    assert "a save may be at most 64 MB" in failure("verify", path)
    path.unlink()
