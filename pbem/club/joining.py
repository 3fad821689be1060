"""Coming and going: invitations, registering, and stopping all mail."""

import re

from pbem.club.call import Call
from pbem.club.challenges import first_steps
from pbem.club.members import add_player
from pbem.club.offers import withdraw_all
from pbem.club.terms import RESERVED
from pbem.errors import Problem
from pbem.home.config import parse_address
from pbem.hosting.games import load_game
from pbem.hosting.notices import Desk
from pbem.record.keys import fingerprint, parse_public_key, public_key
from pbem.reports.compose import Paragraph, Row
from pbem.store.codes import new_code
from pbem.store.outbox import DAY
from pbem.store.players import Player

MONTH = 30 * DAY
_STRANGERS_A_DAY = 25

HOW_TO_JOIN: list[Paragraph] = [
    "To join, reply with this line and a nickname of your own, and leave the subject as it is:",
    [Row("register NICKNAME", "others see your nickname, and never your address", "register ")],
]

LAST_MAIL: tuple[str, str, list[Row]] = (
    "No more mail",
    "This is the last mail that you will get. Games in play go on without you, and their clocks "
    "run. To come back, or if you did not ask for this, reply with:",
    [Row("start", "", "start")],
)


def may_join(desk: Desk, address: str) -> bool:
    return desk.home.config.club.signup == "open" or bool(
        desk.store.strangers.last(address, "invited")
    )


def admit_stranger(desk: Desk, address: str) -> bool:
    """Whether to answer an unregistered address that has proved nothing. From may be forged."""
    store, last = desk.store, desk.store.strangers.last(address, "answered")
    if not may_join(desk, address) or (last and desk.time - last < MONTH):
        return False
    if store.tallies.since("strangers", "", desk.time - DAY) >= _STRANGERS_A_DAY:
        return False
    store.tallies.add("strangers", "", desk.time)
    store.strangers.note(address, "answered", desk.time)
    return True


def check_may_name_a_stranger(call: Call) -> None:
    most = call.desk.home.config.club.invitations
    if call.desk.store.strangers.named_by(call.me.id, call.desk.time - MONTH) >= most:
        raise Problem(f"you may have the referee write to at most {most} new addresses in 30 days")


def send_invitation(desk: Desk, address: str, inviter: Player | None) -> None:
    desk.store.strangers.note(address, "invited", desk.time, inviter.id if inviter else None)
    host = inviter.name if inviter else "The operator"
    paragraphs = [
        f"{host} invites you to play games by email at {desk.home.config.name}. You need nothing "
        "but this mailbox.",
        *HOW_TO_JOIN,
        "If you do nothing, you will not be invited again.",
    ]
    code = desk.store.codes.issue(address, None, desk.time)
    desk.post(address, desk.club_mail(code, "An invitation to play", paragraphs), answer=False)


def invite(call: Call, written: str) -> None:
    desk, address = call.desk, parse_address(written.strip("<>"))
    check_may_name_a_stranger(call)
    known = desk.store.players.at(address) or address == desk.home.config.address
    if not known and not desk.store.strangers.last(address, "invited"):
        send_invitation(desk, address, call.me)
    else:  # It counts all the same, so that the answer says nothing of who is a member.
        desk.store.strangers.note(f"{address} by {call.me.id}", "invited", desk.time, call.me.id)
    call.say("Invitation", f"{address} is invited, unless that address has been before.")


def check_one_word(name: str) -> None:
    if not re.fullmatch(r"\w[\w.-]{1,31}", name) or name.lower() in RESERVED:
        raise Problem("a nickname is one word of 2 to 32 letters and digits, and no command's word")


def register(call: Call, name: str | None, key_text: str | None) -> None:
    desk = call.desk
    if call.player:
        raise Problem(f"you are already registered, as {call.me.name}")
    if not may_join(desk, call.address):
        raise Problem("this club takes new players by invitation only")
    if not name or name.lower() in ("me", "nickname"):
        raise Problem("put a nickname of your own after 'register'")
    check_one_word(name)
    key = parse_public_key(key_text) if key_text else None
    call.player = add_player(desk.store.players, call.address, name, key)
    how = f"Your moves must be signed with the key {fingerprint(key)}." if key else ""
    call.say(
        f"Welcome, {name}",
        f"You are registered as {name}. {how or 'You play by replying to reports.'} The "
        f"referee's key is {fingerprint(public_key(desk.home.key))}.",
        "Reply with a line like one of these:",
        first_steps(),
    )


def stop_mail(desk: Desk, player: Player) -> None:
    # The code is spent, or whoever has seen it could stop the mail again and again.
    desk.store.players.change(player, standing="stopped", stop_code=new_code())
    desk.store.outbox.drop(player.address)
    withdraw_all(desk, player)


def stop(call: Call) -> None:
    if call.player is None:  # A stranger gets no mail unasked, and wants no answer.
        return
    stop_mail(call.desk, call.me)
    call.say(*LAST_MAIL)


def start(call: Call) -> None:
    call.desk.store.players.change(call.me, standing="active")
    for held in call.desk.store.seats.live(call.me.id):
        call.desk.report(load_game(call.desk.home, held.game), held.seat)
    call.say("Mail is on", "You get mail again, and the latest report of each game in play.")
