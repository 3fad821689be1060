"""What becomes of an offer of a game or a seat: it is accepted, declined or withdrawn."""

import re

from engine.core.settings import spelt
from pbem.club.call import Call
from pbem.club.members import BOT
from pbem.errors import Problem
from pbem.hosting.course import begin, check_may_sit, open_leg
from pbem.hosting.deadlines import CONSEQUENCES, out_of_time
from pbem.hosting.games import load_live_game
from pbem.hosting.notices import Desk
from pbem.hosting.rulings import substitute
from pbem.record.entries import Acceptance
from pbem.record.keys import fingerprint, public_key
from pbem.record.match import line_hash
from pbem.record.secret import Secret
from pbem.record.sshsig import COMMANDS, signed_by
from pbem.record.writer import LogWriter
from pbem.reports.compose import Paragraph, Row
from pbem.reports.durations import span
from pbem.store.offers import ANYONE, Challenge, Offer, Vacancy
from pbem.store.outbox import DAY
from pbem.store.players import Player
from pbem.text import one_line

OFFER_LIFETIME = 30 * DAY


def answers(offer_id: str) -> list[Row]:
    return [Row(line, "", line) for line in (f"accept {offer_id}", f"decline {offer_id}")]


def people_of(desk: Desk, sides: list[int | str]) -> list[Player]:
    return [desk.store.players.numbered(s) for s in sides if isinstance(s, int) and s != ANYONE]


def nonce_advice(desk: Desk, offer: Challenge, player: Player) -> list[Paragraph]:
    if not player.key:
        return []
    lines = (
        f"referee: {fingerprint(public_key(desk.home.key))}",
        f"accept {offer.id} {line_hash(offer.opening)}",
    )
    return [
        "To make sure that the operator cannot have picked the dice, accept with a nonce of your "
        "own: put these two lines in a file, and send what 'pbem sign FILE' makes of it.",
        [Row(line) for line in lines],
    ]


def describe(desk: Desk, offer: Offer) -> str:
    def name(side: int | str) -> str:
        if isinstance(side, str):
            return BOT + side
        return "anyone" if side == ANYONE else desk.store.players.numbered(side).name

    if isinstance(offer, Vacancy):
        stored = desk.store.games.get(offer.id)
        assert stored, "a vacancy is in a game"
        return f"The seat '{offer.seat}' in '{offer.id}' ({stored.scenario}): {stored.summary}"
    series, terms = offer.series, offer.series.terms
    seats = ", ".join(f"{name(series.sides[n])} as {seat}" for seat, n in series.leg.sides.items())
    games = f", {len(series.legs)} games" * (len(series.legs) > 1)
    clock = "There is no deadline."
    if terms.get("deadline"):
        clock = f"A turn may take {span(terms['deadline'])}; then {CONSEQUENCES[terms['timeout']]}."
    signing = " Signed moves only." * terms["signed_only"]
    chosen = ", ".join(f"{name}={spelt(value)}" for name, value in terms["options"].items())
    rules = f" Options: {chosen}." * bool(chosen)
    return f"The game '{offer.id}' is {series.title}{games}, with {seats}. {clock}{signing}{rules}"


def _find(call: Call, named: str | None) -> Offer:
    offers = call.desk.store.offers
    if wanted := named or call.game:
        if offer := offers.get(wanted.lower()):
            return offer
        raise Problem(f"no challenge '{one_line(wanted, 60)}' is open; send 'games' for the list")
    mine = [o for o in offers.naming(call.me.id) if o.by != call.me.id]
    if len(mine) != 1:
        raise Problem("name the challenge; send 'games' for the list")
    return mine[0]


def accept(call: Call, named: str | None, quoted: str | None) -> None:
    offer, me = _find(call, named), call.me
    if isinstance(offer, Vacancy):
        _take_over(call, offer)
        return
    sides = offer.series.sides
    if me.id not in sides and ANYONE not in sides:
        raise Problem(f"the challenge '{offer.id}' is not open to you")
    check_may_sit(offer.series.terms["signed_only"], me)
    side = sides.index(me.id if me.id in sides else ANYONE)
    seat = next(seat for seat, n in offer.series.leg.sides.items() if n == side)
    if quoted:
        if seat in offer.signed:
            raise Problem("you have already given your nonce")
        offer.signed[seat] = _signed_acceptance(call, offer, quoted)
        call.say("", "Your nonce will be mixed into every die and shuffle.")
    elif side in offer.accepted:
        raise Problem("you have already accepted; the game waits for the others")
    elif call.signed:
        call.say("", "This adds no nonce, because it does not quote the opening's hash.")
    sides[side], offer.accepted = me.id, sorted({*offer.accepted, side})
    if not offer.signed:  # The opening takes in what this player carries, unless it is quoted.
        secret = Secret(bytes.fromhex(offer.secret))
        offer.opening = open_leg(call.desk, offer.id, offer.series, secret).lines[0]
    if not start_if_agreed(call, offer):
        call.say("Accepted", f"The game '{offer.id}' starts when the others have accepted too.")


def _signed_acceptance(call: Call, offer: Challenge, quoted: str) -> list[str]:
    if call.signed is None:
        raise Problem("an acceptance that quotes the opening must be signed, with 'pbem sign'")
    if quoted != line_hash(offer.opening):
        raise Problem("that is not the hash of this game's opening")
    text = call.signed.data.decode(errors="replace")
    if "\ufffd" in text or "@" in text or not re.search(r"^nonce: \S+\s*$", text, re.MULTILINE):
        raise Problem("an acceptance is public: it needs a 'nonce:' line, UTF-8, and no address")
    return [text, call.signed.signature.encode()]


def start_if_agreed(call: Call, offer: Challenge) -> bool:
    desk, series = call.desk, offer.series
    if len(offer.accepted) < len(series.sides):
        desk.store.offers.put(offer, desk.time + OFFER_LIFETIME)
        return False
    desk.store.offers.remove(offer.id)
    acceptances = {}
    for seat, (text, signature) in offer.signed.items():
        (player,) = people_of(desk, [series.sides[series.leg.sides[seat]]])
        if signed_by(player.key, COMMANDS, text.encode(), signature):  # Keys can change.
            acceptances[seat] = Acceptance(text=text, signature=signature)
    log = LogWriter.resume(bytes.fromhex(offer.secret), [(offer.opening, None)])
    begin(desk, log, series, offer.briefing, acceptances)
    call.say("", *[f"The game '{offer.id}' has begun. Its report is on its way."] * bool(call.said))
    return True


def _take_over(call: Call, offer: Vacancy) -> None:
    desk = call.desk
    if offer.to not in (ANYONE, call.me.id):
        raise Problem(f"the seat in '{offer.id}' is not offered to you")
    call.check_running(offer.id)
    holder = desk.player(offer.id, offer.seat)
    # A player who has come back and moved keeps the seat that somebody else had offered away.
    back = offer.by != offer.holder and offer.seat not in out_of_time(desk, offer.id)
    if back or not holder or holder.id != offer.holder:
        raise Problem(f"the seat in '{offer.id}' is no longer free")
    substitute(desk, load_live_game(desk.home, offer.id), offer.seat, call.me)


def decline(call: Call, named: str | None) -> None:
    offer, me = _find(call, named), call.me
    if me.id not in offer.parties:
        raise Problem(f"the challenge '{offer.id}' does not name you")
    withdraw(call.desk, offer, f"{me.name} has declined", but=me)
    call.say("Declined", f"The offer of '{offer.id}' is withdrawn.")


def withdraw(desk: Desk, offer: Offer, why: str, but: Player | None = None) -> None:
    desk.store.offers.remove(offer.id)
    sides: list[int | str] = offer.series.sides if isinstance(offer, Challenge) else [offer.by]
    for player in people_of(desk, sides):
        if not but or player.id != but.id:
            desk.notify(player, f"The offer of '{offer.id}' is off", f"It is off because {why}.")


def withdraw_all(desk: Desk, player: Player) -> None:
    for offer in desk.store.offers.naming(player.id):
        withdraw(desk, offer, f"{player.name} takes no games at present", but=player)
