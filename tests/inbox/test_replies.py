"""The same orders, sent in every way that people send them."""

import base64
import quopri

import pytest

from pbem.errors import Problem
from pbem.inbox.letter import Letter
from pbem.inbox.reply import reply_header
from tests.support.mail.replies import ORDERS, TEXT, mail, multipart, read, refusal

OLD = "M4 move 9,9\nend\n"
WROTE = "On Mon, 4 May 2026 at 10:00, Alice <alice@club.test> wrote:\n"
OUTLOOK = "From: Alice\nSent: Monday 4 May 2026\nTo: Referee\nSubject: RE: Your move\n\n"
BODIES = {
    "bare": TEXT,
    "greeting and farewell": f"Hi referee,\n\nGood fun so far.\n{TEXT}\nThanks,\nAlice\n",
    "signature": f"{TEXT}-- \nAlice\n1 High St, Manchester\nM1 4BT\n",
    "a name like an order": f"{TEXT}\nEnid\nDesign\n",
    "disclaimer": f"{TEXT}\nThis message is meant only for its addressee. If that is not you,\n"
    "delete it, and do not use, copy or forward it.\n",
    "top-posted": f"{TEXT}\n{WROTE}> M4 move 9,9\n> end\n",
    "bottom-posted": f"{WROTE}> M4 move 9,9\n> end\n\n{TEXT}",
    "inline": f"{WROTE}> one\n{ORDERS[0]}\n> two\n{ORDERS[1]}\n> three\nend\n",
    "quote deleted": f"On 4 May 2026, Referee <referee@club.test> wrote:\n\n{TEXT}",
    "over Outlook's quote": f"{TEXT}\n________________\n{OUTLOOK}{OLD}",
    "over Yahoo's quote": f"{TEXT}\n   {WROTE}\n {OLD}",
    "over a wrapped attribution": f"{TEXT}\n{WROTE.replace('<', '<' + chr(10))}\n{OLD}",
    "over a German quote": f"{TEXT}\nVon: A\nGesendet: Montag\nAn: referee@club.test\n\n{OLD}",
    "CRLF": TEXT.replace("\n", "\r\n"),
    "CR": TEXT.replace("\n", "\r"),
    "double spaced": TEXT.replace("\n", "\n\n"),
    "non-breaking spaces": TEXT.replace(" ", "\xa0"),
    "zero-width spaces": TEXT.replace("o", "\u200bo\ufeff"),
    "full stops": TEXT.replace("\n", ". \n"),
    "ellipses": TEXT.replace("\n", "\u2026\n"),
    "wide commas": TEXT.replace(",", "\uff0c"),
    "smart quotes": "".join(f"\u201c{order}\u201d\n" for order in ORDERS),
    "bold": "".join(f"*{order}*\n" for order in ORDERS),
    "comments": "# plan\n" + TEXT.replace("\n", " # why not\n"),
    "header": f"Game: ridge\nseat: marines\nafter: 1-ab\nprompt: k3\n{TEXT}",
    "a signature that says Resign": f"{TEXT}--\nResign\n",
    "clearsigned": f"-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\n- - {TEXT}"
    "-----BEGIN PGP SIGNATURE-----\n\nm1\n=abcd\n-----END PGP SIGNATURE-----\n",
}
BODIES |= {
    f"list {mark!a}": "".join(f" {mark.format(n)}{order}\n" for n, order in enumerate(ORDERS, 1))
    for mark in ("- ", "* ", "\u2022\t", "\u2013 ", "{}. ", "{}) ", "({}) ", "#{} ")
}


@pytest.mark.parametrize("name", BODIES)
def test_every_body_gives_the_same_orders(name):
    reading = read(mail(BODIES[name]))
    assert (reading.orders, reading.mistakes) == (ORDERS, [])


@pytest.mark.parametrize(
    "html",
    [
        "<head><title>end</title><style>p{}</style></head><p>{0}<p>{1}<p>{2}",
        "<div>{0}</div><div>{1}<br></div><div>{2}</div><blockquote>Old words</blockquote>",
        "4 May 2026, Alice:<blockquote><p>M4 move 9,9<blockquote>a</blockquote>end</blockquote>"
        "{0}<br>{1}<br/>{2}",
        "<ol><li>{0}<li><b>{1}</b><li>{2}</ol><!-- <p>M4 move 9,9 -->",
        "<style>.x, p.y{{display: none}}</style><p class=y>M4 move 9,9<p>{0}<p>{1}<p>{2}",
        "<p>{0}<p hidden>auto<p>{1}<del><br>M4 move 9,9</del><p>{2}",
        '<div style="font-size:0">auto<p style="font-size:9pt">{0}</div>{1}<br>{2}',
        "<pre>{0}\n{1}\n{2}</pre>",
        '<div style="white-space: pre-wrap">{0}\n{1}</div><a title="a > b">{2}</a>',
        '<blockquote style="margin:0 0 0 40px;border:none">{0}</blockquote>{1}<br>{2}',
        "{0}<br>" + "<div>" * 3000 + "{1}" + "</div>" * 3000 + "{2}",
    ],
    ids=range(11),
)
def test_html_alone_gives_the_same_orders(html):
    orders = [order.replace(" ", "&nbsp;") for order in ORDERS]
    reading = read(mail(html.replace("p{}", "p{{}}").format(*orders), "text/html"))
    assert (reading.orders, reading.mistakes) == (ORDERS, [])


@pytest.mark.parametrize(
    ("codec", "label"),
    [
        ("utf-8", "utf-8"), ("utf-8-sig", "utf-8"), ("utf-8-sig", "iso-8859-1"),
        ("utf-16", "utf-16"), ("utf-16-be", "utf-16be"), ("utf-16", ""), ("cp1252", "iso-8859-1"),
        ("cp1252", "unknown-8bit"), ("cp874", "windows-874"), ("cp1251", "windows-1251"),
    ],
)  # fmt: skip
@pytest.mark.parametrize("transfer", ["base64", "quoted-printable"])
def test_every_charset_and_transfer_encoding_gives_the_same_orders(codec, label, transfer):
    data = f"\u2022 {TEXT}".replace(" ", "\xa0").encode(codec)
    data = base64.encodebytes(data) if transfer == "base64" else quopri.encodestring(data)
    raw = mail(data, f'text/plain; charset="{label}"', f"Content-Transfer-Encoding: {transfer}\n")
    assert read(raw).orders == ORDERS


@pytest.mark.parametrize(("more", "cut"), [("", " \n"), ("; delsp=yes", "  \n")])
def test_flowed_lines_are_joined(more, cut):
    body = TEXT.replace(" until", f"{cut}until") + "> old \n> M4 move 9,9\n"
    assert read(mail(body, f"text/plain; format=flowed{more}")).orders == ORDERS


def attached(text, name="orders.txt"):
    disposition = f'Content-Disposition: attachment; filename="{name}"\n'
    return mail(text, "application/octet-stream", disposition)


def test_an_attached_file_counts_and_its_header_is_neither_orders_nor_prose():
    text = f"game: Ridge\nprompt: K3\n# M4 move 9,9\n{TEXT}".encode("utf-16")
    raw = multipart(mail("Here you are\n> game: old\n"), attached(text))
    reading = read(raw)
    assert (reading.orders, reading.ignored) == (ORDERS, ["Here you are"])
    assert reply_header(Letter.parse(raw)) == {"game": "ridge", "prompt": "k3"}


def test_the_same_orders_twice_run_once_and_an_untouched_form_adds_nothing():
    assert read(multipart(mail(TEXT.lower()), attached(TEXT))).orders == ORDERS
    assert read(multipart(mail(TEXT), attached("game: ridge\n# end\n"))).orders == ORDERS


@pytest.mark.parametrize("other", [mail(OLD), attached(OLD, "move.txt")])
def test_two_different_batches_are_ambiguous(other):
    with pytest.raises(Problem, match="ambiguous"):
        read(multipart(other, attached(TEXT)))


def test_orders_in_a_word_processors_file_are_not_passed_over():
    assert "plain text" in read(multipart(mail("end"), attached("PK", "orders.docx"))).mistakes[0]


def test_only_the_senders_own_prose_is_listed_as_ignored():
    raw = mail(f"Hi!\n{TEXT}Bye.\n{WROTE}> old words\n")
    assert read(raw).ignored == ["Hi!", "Bye."]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("M1 shot G3\nend", "Did you mean 'M1 shoot G3'?"),
        ("M1 overwatch\nedn", "Did you mean 'end'?"),
        ("I resign", "Did you mean 'resign'?"),
        ("move 3,4\n\nM2 overwatch\nend", "such as 'M1 move 3,4'"),
        ("N1 mv 3,4\n\nM2 overwatch\nend", "Line 1: 'N1 mv 3,4' cannot be read"),
        ("M1 overwatch\nthe other one too\nend", "between orders"),
        ("sergeant goes through the door\nend", "comes straight after"),
        ("I want to walk the one called M1 up the corridor\n\nend", "would run without it"),
        ("I hope that this is not the\nend.", "comes straight after"),
        ("I will never\nresign", "comes straight after"),
        ("Resign\nyourself to losing", "send it alone"),
        ("resign \U0001f602", "send it alone"),
        ("M1 overwatch \u274c\nend", "marks around it"),
        ("M\u03361\u0336 overwatch\n\nend", "marks around it"),
        ("~~M1 overwatch~~\n\nend", "marks around it"),
        ("the sergeant on overwatch please\n\nM2 overwatch", "'the sergeant on"),
        ("my captain must move to 8 4 now\nM2 overwatch\nend", "'my captain must"),
        ("captain over watch\nM2 overwatch\nend", "'captain over watch' cannot be read"),
        ("Feuer auf G3\n\nM2 overwatch\nend", "'Feuer auf G3'"),
        ("M1 overwatch\nend\n\nAlice\nPS and M2 overwatch too", "'PS and M2"),
        ("M1 overwatch\nend\n\nplease just check these", "may ask for a check"),
        ("visible ones\nM1 overwatch\nend", "'end' would run without it"),
        ("chek\nM1 overwatch\nend", "may ask for a check"),
        ("> M1 overwatch\nend", "at the top"),
        ("M1 overwatch\n\nResign", "send it alone"),
        ("end\n-- \nM1 overwatch", "signature"),
        ("--\nend", "signature"),
        ("M1 overwatch M2\nend", "cannot be read"),
        ("My orders: M1 overwatch\n\nend", "Only 'M1 overwatch' in it"),
        ("M1 shoot G3 until\ndead", "Did you mean 'M1 shoot G3 until dead'?"),
        ("if G3 visible\nM1 shoot G3", "broken over two lines"),
        ("[1 AP] M1 move 3,4\n\nend", "Only 'M1 move 3,4' in it"),
        ("[-] end", "Only 'end' in it"),
        ("Yes", "use its link"),
        ("! M1 shoots G3", "marks around it"),
        (f"{OUTLOOK}{OLD}", "at the top"),
        (f"{WROTE}\n{OLD}", "at the top"),
        ("M1 overwatch" + " " * 3000 + "the " * 600 + "x\nend", "M1 overwatch"),
    ],
    ids=lambda value: value[:25],
)
def test_a_doubtful_line_is_a_mistake(body, words):
    assert words in refusal(mail(body))


@pytest.mark.parametrize(
    "body", ["Hi,\nend", "Nothing to do.\n\nEnd.\nthanks", "Well played.\n\nResign\n\nAlice"]
)
def test_one_word_among_prose_runs_when_it_stands_apart(body):
    reading = read(mail(body))
    assert (len(reading.orders), reading.mistakes) == (1, [])


def test_an_order_that_is_struck_out_does_not_run():
    reading = read(mail("<s>M1 overwatch</s><br>M2 face <s>south</s> north", "text/html"))
    assert reading.orders == ["M2 face north"]
    assert reading.ignored[0] == "M1 overwatch (struck out or hidden)"


def test_text_and_html_that_give_different_orders_are_refused():
    raw = multipart(mail("M1 overwatch"), mail("M2 overwatch", "text/html"), kind="alternative")
    assert "different orders" in refusal(raw)


def test_orders_in_an_attached_mail_are_not_passed_over():
    assert "attached" in refusal(multipart(mail("end"), mail(mail(OLD), "message/rfc822")))


def test_two_thousand_orders_are_read():
    assert len(read(mail("M1 overwatch\n" * 2000)).orders) == 2000


@pytest.mark.parametrize(
    ("raw", "words"),
    [
        (mail("a\n" * 20_001), "20,000 lines"),
        (mail("<b>" * 50_001, "text/html"), "50,000 tags"),
        (multipart(*[mail("a" * 30_000, "text/html")] * 70), "2,000,000 bytes"),
        (mail("M1 overwatch\n" * 2001), "at most 2,000 orders"),
        (mail("a line of a novel\n" * 400), "more than 300"),
    ],
    ids=["lines", "tags", "bytes", "orders", "prose"],
)
def test_a_text_beyond_a_limit_is_refused(raw, words):
    with pytest.raises(Problem, match=words):
        read(raw)


@pytest.mark.parametrize(
    ("body", "orders"),
    [
        ("overwatch all\n\nDone", ["all overwatch", "end"]),
        (
            "M1 over watch; M2 move to 9 5\nend turn please",
            ["M1 overwatch", "M2 move to 9,5", "end"],
        ),
        (
            "Hi Bob,\n\nSergeant move (6,4) then overwatch, end",
            ["M1 move (6,4)", "M1 overwatch", "end"],
        ),
        (
            "shoot G3 with M2 til dead\nDone\n\nSent from my phone",
            ["M2 shoot G3 until dead", "end"],
        ),
        ("Done\n\nAlice", ["end"]),
        ("M1 overwatch\nend\n\nDone!", ["M1 overwatch", "end"]),
    ],
)
def test_a_loose_spelling_is_rewritten(body, orders):
    reading = read(mail(body))
    assert (reading.orders, reading.mistakes) == (orders, [])


def test_the_walls_of_a_quoted_board_are_no_sentence_beside_done():
    sent = (
        "Your move\nThe board is below\n  +---+   +   |   +   |   +---+\nReply with your orders\n"
    )
    quoted = "".join(f"> {line}\n" for line in sent.splitlines())
    reading = read(mail(f"done\n\nOn Monday, referee@club.test wrote:\n{quoted}"), sent)
    assert (reading.orders, reading.mistakes) == (["end"], [])


@pytest.mark.parametrize(
    "talk",
    [
        "Well done",
        "Done with work, will play tonight",
        "Done?",
        "Done.\n\nI have made a new key, as you asked me to.",
        "Thanks, all done for today",
        "I will end turn later",
        "Shall I end turn?",
        "Not done",
        "It has been a very long day at the office, and I am well and truly\ndone",
        "Your sergeant is a hero; then again, mine is dead",
        "The sergeant left",
        "My sergeant will watch over the rest til dead",
        "We move to 9 5 Acacia Avenue on Monday",
        "M1 is on overwatch, isn't he?",
        "G1b at 11,3 facing east",
        "M1 sergeant at 5,4 facing east",
        "Watch out; then run",
        "I wish I could undo that",
        "Over and done",
    ],
)
def test_talk_in_the_same_words_gives_no_order(talk):
    reading = read(mail(talk))
    assert reading.mistakes or not reading.orders
