"""Inputs that ask too much. Each is made ready in a club, and gives the command that meets it."""

import socket

from tests.support.club import ALICE, BOB, letter
from tests.support.hosting import WEB, Site

STRANGER = "nobody@elsewhere.test"
FAR_JOURNEYS = "".join(f"all goto {128 - n % 100},{128 - n // 100}\n" for n in range(200))


def run(club, message):
    club.deliver(message)
    return ["--home", club.home, "run"]


def start(club, scenario, *seats):
    """Returns the first report of Alice, who has the first seat."""
    pairs = [f"--seat={seat}={who}" for seat, who in zip(seats, (ALICE, BOB), strict=True)]
    club("new", scenario, "--id", "ridge", *pairs)
    return club.run_by_address()[ALICE]


def open_hold(club):
    """The largest map, with nothing in the way."""
    rows = "\n".join(["." * 128] * 128)
    marines = ", ".join(f'{{ at = "1,{row}", facing = "east" }}' for row in range(1, 6))
    text = (
        'format = 1\ngame = "hulk"\ntitle = "Hold"\nbriefing = "Wait."\nturn_limit = 9\n'
        f'at_limit = "draw"\nmap = """\n{rows}\n"""\nmarines = [{marines}]\n'
        'genestealers = [{ at = "12,1", facing = "east" }]\n'
        'objectives.marines = { kind = "survive", turns = 9 }\n'
    )
    return start(club, club.file(text, ".toml"), "marines", "genestealers")


def replying(club, scenario="hulk/first-contact", seats=("marines", "genestealers")):
    """Starts a game in which a plain reply counts, and returns its first report."""
    club("player", "add", "carol@club.test")
    club(
        "new",
        scenario,
        "--id",
        "ridge",
        f"--seat={seats[0]}=carol@club.test",
        f"--seat={seats[1]}={BOB}",
    )
    return club.run_by_address()["carol@club.test"]


def reply(report, text="", **files):
    return letter(report.to, text, f"Re: {report.subject}", **files)


def html_parts(sender, html, parts=1, subject="Hello"):
    head = f"From: {sender}\nSubject: {subject}\nContent-Type: multipart/mixed; boundary=cut\n\n"
    return (head + f"--cut\nContent-Type: text/html\n\n{html}\n" * parts + "--cut--\n").encode()


def strangers(html, parts=1):
    return lambda club: run(club, html_parts(STRANGER, html(), parts))


def text_reply(text):
    return lambda club: run(club, reply(replying(club), text()))


def html_reply(html):
    def prepare(club):
        report = replying(club)
        return run(club, html_parts(report.to, html(), subject=f"Re: {report.subject}"))

    return prepare


def deck(rows):
    def prepare(club):
        report = replying(club, "squads/skirmish", ("north", "south"))
        return run(club, reply(report, deck_csv=rows()))

    return prepare


def comments(club):
    move = club.signed(club.start()[ALICE], f"#{'é' * 500}\n" * 11_000 + "end")
    return run(club, letter(ALICE, move_txt=move))


def journeys(club):
    return run(club, letter(ALICE, move_txt=club.signed(open_hold(club), FAR_JOURNEYS)))


def handed_over(club):
    return run(club, letter(ALICE, move_txt=club.signed(open_hold(club), "auto")))


def save(body):
    heading = '{"pbem":"save","format":1,"kind":"public"}\n'
    return lambda club: ["verify", club.file(heading + body(), ".pbem")]


def unknown_keys():
    return '{"kind":"opening"' + "".join(f',"k{n}":0' for n in range(1_400_000)) + "}"


def styled():
    rules = "".join(f".c{n}{{{f'color:{n};' * 55}}}" for n in range(60))
    tags = (f'<i class="c{n % 60} c{n // 60 % 60} c{n // 3600} c1 c2 c3">' for n in range(45_000))
    return f"<style>{rules}</style>{''.join(tags)}M1 overwatch"


def crowd(club):
    """A free port, and 50 pages of seats that ask there."""
    club.configure(WEB)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    for number in range(25):
        club("player", "add", f"a{number}@club.test")
        club("player", "add", f"b{number}@club.test")
        club.new(
            game=f"g{number}", marines=f"a{number}@club.test", genestealers=f"b{number}@club.test"
        )
    return port, [Site(port).open(report) for report in club.run()]


PLAYED = "Your orders were played"
CASES = {
    "A stranger's 498 HTML parts, 14.8 MB": (strangers(lambda: "<b>SSH</b>" * 2970, 498), ""),
    "A stranger's 45,000 styled tags": (strangers(styled), ""),
    "A stranger's tag of 900,000 attributes": (strangers(lambda: f"SSH<a{' b' * 900_000}>"), ""),
    "A deck of 5 million rows": (deck(lambda: b"1\n" * 5_000_000), "at most 1 MB"),
    "A deck of 490,000 rows": (deck(lambda: b"1\n" * 490_000), "more than 10,000 rows"),
    "A signed move with 11 MB of comments": (comments, "at most 128,000 bytes"),
    "200 `all goto` lines on an open 128 by 128 map": (journeys, "more work than one mail"),
    "`auto` on that map": (handed_over, "The computer finished"),
    "A 62 MB save of `{}` lines": (save(lambda: "{}\n" * 20_600_000), "at most 3,000,000"),
    "A save of 1.4 million `{}` lines": (save(lambda: "{}\n" * 1_400_000), "entry 0"),
    "A save with 1.4 million unknown keys": (save(unknown_keys), "more than 200,000 keys"),
    "A reply of 1,999 orders": (
        text_reply(lambda: "M1 turn left if M2 dead\n" * 1998 + "end"),
        PLAYED,
    ),
    "A reply of 1,999 misspelt orders": (
        text_reply(
            lambda: "".join(f"M1 gotoo {n % 99},{n // 99} facng est\n" for n in range(1999))
        ),
        "not played",
    ),
    "A reply of 19,000 lines of prose": (
        text_reply(
            lambda: "".join(f"We shall see about that, on day {n}.\n" for n in range(19_000))
        ),
        "not played",
    ),
    "A reply with 19,000 quoted lines": (
        text_reply(
            lambda: "M1 overwatch\n\n" + "".join(f"> M2 goto {n},4 or so\n" for n in range(19_000))
        ),
        "cannot be told from the quoted mail",
    ),
    "A reply of one 1.8 MB line": (text_reply(lambda: "M1 goto 9,4 " * 150_000), "not played"),
    "A reply of 1,900 lines of 950 characters": (
        text_reply(lambda: "".join(f"M1 goto {n},4 {'and then M2 ' * 78}\n" for n in range(1900))),
        "not played",
    ),
    "A reply in 49,000 unclosed tags": (
        html_reply(lambda: "<div><b>" * 24_500 + "M1 overwatch"),
        PLAYED,
    ),
    "A reply in 45,000 styled tags": (html_reply(styled), PLAYED),
    "A reply with 20,000 links": (
        html_reply(
            lambda: (
                "<p>M1 overwatch</p>" + '<a href="https://x.test/">https://x.test/</a> ' * 20_000
            )
        ),
        PLAYED,
    ),
}
"""By name: how to make it ready, and words of the answer. A stranger gets none."""
