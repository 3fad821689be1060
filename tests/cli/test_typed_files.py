"""Configuration and scenario files, with the mistakes that people make in them."""

from importlib.resources import files
from pathlib import Path

import pytest

from pbem.catalog.scenarios import load_scenario
from tests.support.club import failure, pbem

MISSION = (files("scenarios") / "hulk" / "first-contact.toml").read_text()
TOP = 'format = 1\naddress = "referee@club.test"\n'
IMAP = TOP + '[imap]\nhost = "127.0.0.1"\n'


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("format = 1\naddress = \u201ca@b.test\u201d", "line 2: not valid TOML"),
        ("format = 1\naddress = \u201ca@b.test\u201d", "use straight quotes"),
        ('format = 2\naddress = "a@b.test"', "line 1: this pbem needs 'format = 1'"),
        (
            'format = 1\naddress = "nobody"',
            "line 2: 'address' is wrong: 'nobody' is not a mail address",
        ),
        ("format = 1", "the key 'address' is missing"),
        (IMAP + 'usr = "a"', "line 5: unknown key 'usr'; did you mean 'user'?"),
        (IMAP + 'port = "993"', "line 5: 'port' must be a whole number"),
        (IMAP + 'password = "hunter2"', "line 5: passwords are not kept here"),
        (IMAP + 'user = "a"', "line 3: 'imap' needs one of password_env"),
        (IMAP + 'user = "a"\npassword_env = "NOT_SET"', "$NOT_SET is empty"),
        (
            TOP + '[smtp]\nhost = "mail.invalid"\nsecurity = "none"',
            "line 5: 'security' may switch TLS off",
        ),
    ],
)
def test_a_mistake_in_the_configuration_is_named_with_its_line(club, text, cause):
    (club.home / "pbem.toml").write_text(text)
    assert cause in club.failure("run")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_read_the_same_after_a_windows_editor(club, encoding):
    def saved(text):
        return text.replace("\n", "  \r\n").encode(encoding)

    config = club.home / "pbem.toml"
    config.write_bytes(saved(config.read_text()))
    assert len(club.start()) == 2
    mission = load_scenario(str(club.file(saved(MISSION), ".toml")))
    assert mission.document == load_scenario("hulk/first-contact").document


def line_of(text, fragment):
    return text[: text.index(fragment)].count("\n") + 1


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("title =", "titel =", "unknown key 'titel'; did you mean 'title'?"),
        ('game = "hulk"', 'game = "chess"', "the key 'game' must be one of"),
        ("format = 1", "format = 1.0", "1.0 must be a whole number"),
        ("format = 1", "format 1", "not valid TOML"),
    ],
)
def test_scenario_check_names_the_line_and_the_cause(club, old, new, cause):
    path = club.file(MISSION.replace(old, new), ".toml")
    first = pbem("scenario", "check", path, code=1).stderr.splitlines()[0]
    assert f"line {line_of(MISSION, old)}: {cause}" in first


def test_scenario_check_names_the_line_of_a_stray_character_in_the_map(club):
    lines = MISSION.splitlines()
    row = line_of(MISSION, "map =") + 3
    lines[row - 1] += "\u00a7"
    path = club.file("\n".join(lines), ".toml")
    assert f"line {row}: " in failure("scenario", "check", path)


def test_a_configuration_pasted_from_a_web_page_is_read(club):
    pasted = Path(__file__).parents[1] / "inputs" / "toml-no-break-space.toml"
    (club.home / "pbem.toml").write_bytes(pasted.read_bytes())
    assert "Thursday Club" in club.start()["alice@club.test"].message["From"]


@pytest.mark.parametrize("space", ["\xa0", "\u202f", "\u3000", " \u200b", "\ufeff "])
@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_odd_spaces_count_only_inside_a_string(club, space, quote):
    clean = load_scenario("hulk/first-contact").document
    title = "No\xa0# 1 =\xa0first"
    text = MISSION.replace(" = ", f"{space}={space}")
    text = text.replace(f'"{clean["title"]}"', f"{quote}{title}{quote}{space}# it's mine")
    assert load_scenario(str(club.file(text, ".toml"))).document == {**clean, "title": title}
