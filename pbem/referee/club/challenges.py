"""Arranging a game: challenge, accept, decline, rematch."""

import re
from dataclasses import dataclass, field
from typing import Any

from engine.core.bots import bots_of, stand_in
from engine.core.chance import Seat
from engine.core.settings import spelt
from pbem.campaigns import Campaign, campaign_ids, load_campaign
from pbem.durations import parse_span, span
from pbem.errors import Problem
from pbem.games import find_bot, find_game, game_ids
from pbem.library import embedded_scenario, scenario_ids
from pbem.mail.compose import Paragraph, Row
from pbem.record.entries import Acceptance
from pbem.record.keys import fingerprint, public_key
from pbem.record.match import line_hash
from pbem.record.scribe import Scribe
from pbem.record.secret import Secret
from pbem.record.sshsig import COMMANDS, signed_by
from pbem.referee.club.call import Call
from pbem.referee.deadlines import CONSEQUENCES, out_of_time
from pbem.referee.desk import Desk
from pbem.referee.enrol import BOT
from pbem.referee.lifecycle import begin, check_may_sit, check_new_id, free_id, open_leg
from pbem.referee.rulings import substitute
from pbem.referee.series import plan_series
from pbem.referee.shelf import load_live_game
from pbem.store.offers import ANYONE, Challenge, Offer, Vacancy
from pbem.store.outbox import DAY
from pbem.store.players import Player
from pbem.text import did_you_mean, one_line

OFFER_LIFETIME = 30 * DAY

_USUAL_DEADLINE = 3 * DAY
_CHALLENGES_A_DAY = 10
_FILLER = {"vs", "versus", "against", "with", "and", "to"}
_TAKES_A_VALUE = {"as", "deadline", "grace", "timeout", "id"}
RESERVED = {*_FILLER, *_TAKES_A_VALUE, "anyone", "match", "signed-only", "bot", "for", "now"}


def first_steps() -> list[Row]:
    game = next(game for game in map(find_game, game_ids()) if game.showcase)
    scenario, first = f"{game.id}/{game.showcase}", f"{game.id}/{game.tutorial or game.showcase}"
    steps = {
        f"challenge {first} {BOT}{stand_in(game)}": "learn against the computer, starting now",
        f"challenge {scenario} anyone": "offer a game to the club; or give a nickname",
        "games": "your games, and challenges that you can accept",
        "help": "every command",
    }
    return [Row(line, note, line) for line, note in steps.items()]


def _shipped_ids() -> list[str]:
    return [*scenario_ids(), *campaign_ids()]


def _scenario_first(words: list[str]) -> list[str]:
    """Read "Ben to First Contact" as "first-contact Ben"."""
    known = {name for full in _shipped_ids() for name in (full, full.partition("/")[2])}
    for start in range(len(words)):
        for stop in range(min(start + 5, len(words)), start, -1):
            if (name := "-".join(words[start:stop]).lower().rstrip(",")) in known:
                return [name, *words[:start], *words[stop:]]
        if words[start].lower() in _TAKES_A_VALUE:
            break
    return words


def shipped(name: str) -> Campaign:
    """By id alone: a path in a mail must never make the referee open a file."""
    ids = _shipped_ids()
    found = [i for i in ids if name.lower() in (i, i.partition("/")[2])]
    if len(found) != 1:
        advice = did_you_mean(name.lower(), ids) or "; send 'scenarios' for the list"
        raise Problem(f"there is no scenario '{one_line(name, 60)}'{advice}")
    return load_campaign(found[0])


@dataclass(slots=True)
class _Wish:
    rivals: list[int | str] = field(default_factory=list)
    values: dict[str, str] = field(default_factory=dict)
    options: dict[str, str] = field(default_factory=dict)
    flags: set[str] = field(default_factory=set)


def read_side(call: Call, campaign_game: str, name: str) -> int | str:
    if name.lower() == "anyone":
        return ANYONE
    game, bot = find_game(campaign_game), name.lower().removeprefix(BOT)
    if bot != name.lower() or (bot in bots_of(game) and not call.desk.store.players.named(name)):
        find_bot(game, bot)
        return bot
    return call.member(name).id


def _read_wish(call: Call, campaign: Campaign, text: str) -> _Wish:
    joined = re.sub(r"(?i)\b(deadline|grace) (\d+) (?=[mhdw])", r"\1 \2", text.replace(",", " "))
    wish, words = _Wish(), re.sub(r" ?= ?", "=", joined).split()[:40]
    while words:
        word = words.pop(0)
        if word.lower() in _TAKES_A_VALUE:
            if not words:
                raise Problem(f"'{word}' needs a value after it")
            wish.values[word.lower()] = words.pop(0).lower()
        elif "=" in word:
            setting, _, choice = word.partition("=")
            wish.options[setting] = choice
        elif word.lower() in ("match", "signed-only"):
            wish.flags.add(word.lower())
        elif word.lower() not in _FILLER:
            # A nickname that the operator gave may be several words.
            sizes = range(min(len(words), 4), 0, -1)
            named = call.desk.store.players.named
            more = next((n for n in sizes if named(" ".join([word, *words[:n]]))), 0)
            name, words = " ".join([word, *words[:more]]), words[more:]
            wish.rivals.append(read_side(call, campaign.missions[0].game.id, name))
    return wish


def _terms(wish: _Wish) -> dict[str, Any]:
    deadline, timeout = wish.values.get("deadline"), wish.values.get("timeout", "claim")
    if timeout not in CONSEQUENCES:
        raise Problem(f"'timeout' is one of: {', '.join(CONSEQUENCES)}")
    terms: dict[str, Any] = {"timeout": timeout, "signed_only": "signed-only" in wish.flags}
    terms["options"] = wish.options
    if deadline != "none":
        terms["deadline"] = parse_span(deadline) if deadline else _USUAL_DEADLINE
    if "grace" in wish.values:
        terms["grace"] = parse_span(wish.values["grace"], least=0)
    return terms


def challenge(call: Call, name: str, rest: str | None) -> None:
    name, *words = _scenario_first([name, *(rest or "").split()[:40]])
    campaign = shipped(name)
    wish, order = _read_wish(call, campaign, " ".join(words)), campaign.missions[0].seats
    mine = wish.values.get("as", order[0])
    campaign.missions[0].check_seats([mine])
    others = [seat for seat in order if seat != mine]
    if len(wish.rivals) > len(others):
        raise Problem(f"{campaign.id} has only {len(order)} seats")
    rivals = wish.rivals + [ANYONE] * (len(others) - len(wish.rivals))
    seats = {mine: call.me.id, **dict(zip(others, rivals, strict=True))}
    game_id = wish.values.get("id") or free_id(call.desk, campaign.id.partition("/")[2], 1)
    _issue(call, game_id, campaign, seats, _terms(wish), match="match" in wish.flags)


def rematch(call: Call, named: str | None) -> None:
    """The same scenario and terms, with everyone moving on one seat."""
    scribe, _ = call.seat_in(named, live=False)
    opening = scribe.opening
    if not scribe.closing:
        raise Problem(f"the game '{opening.id}' is not over yet")
    sides: list[int | str] = []
    for seat in scribe.seats:
        player = call.desk.player(opening.id, seat)
        sides.append(call.member(player.name).id if player else scribe.seatings[seat].name)
    scenario = embedded_scenario(opening.scenario_id, opening.scenario)
    campaign = Campaign(scenario.id, scenario.scenario.title, "", (scenario,))
    seats = dict(zip(scribe.seats, [sides[-1], *sides[:-1]], strict=True))
    terms = opening.model_dump(include={"options", "deadline", "grace", "timeout", "signed_only"})
    for setting in scenario.game.settings(scenario.scenario):
        if setting.earned_by:
            terms["options"].pop(setting.name, None)
    stem = re.sub(r"-\d+$", "", opening.id)
    for offer in call.desk.store.offers.expiring():
        if isinstance(offer, Challenge) and offer.by != call.me.id:
            same = plan_series(offer.id, campaign, seats, terms, match=False)
            if offer.series == same:  # Another player has asked first.
                accept(call, offer.id, None)
                return
    _issue(call, free_id(call.desk, stem, 2), campaign, seats, terms, match=False)


def _issue(
    call: Call,
    game_id: str,
    campaign: Campaign,
    seats: dict[Seat, int | str],
    terms: dict[str, Any],
    *,
    match: bool,
) -> None:
    desk, me = call.desk, call.me
    check_new_id(desk, game_id)
    call.ration("challenges", _CHALLENGES_A_DAY)
    series = plan_series(game_id, campaign, seats, terms, match=match)
    people = _people(desk, series.sides)
    if len({player.id for player in people}) < len(people):
        raise Problem("a player can have only one seat")
    for player in people:
        check_may_sit(terms["signed_only"], player)
    scribe = open_leg(desk, game_id, series)
    agreed = [n for n, side in enumerate(series.sides) if side == me.id or isinstance(side, str)]
    secret, opening = scribe.secret.key.hex(), scribe.lines[0]
    offer = Challenge(game_id, me.id, series, campaign.briefing, secret, opening, agreed)
    if _start_if_agreed(call, offer):
        return
    for player in people:
        if player.id != me.id:
            lines = (f"{me.name} challenges you. {describe(desk, offer)}", "Reply with one of:")
            desk.notify(
                player,
                f"A challenge from {me.name}",
                *lines,
                answers(game_id),
                *_nonce_advice(desk, offer, player),
                game=game_id,
            )
    call.say(
        "Challenge issued",
        f"{describe(desk, offer)} It starts when every seat is accepted. To take it back, send "
        f"'decline {game_id}'.",
        *_nonce_advice(desk, offer, me),
    )


def answers(offer_id: str) -> list[Row]:
    return [Row(line, "", line) for line in (f"accept {offer_id}", f"decline {offer_id}")]


def _people(desk: Desk, sides: list[int | str]) -> list[Player]:
    return [desk.store.players.numbered(s) for s in sides if isinstance(s, int) and s != ANYONE]


def _nonce_advice(desk: Desk, offer: Challenge, player: Player) -> list[Paragraph]:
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


def concerns(offer: Offer, player: int) -> bool:
    """Whether it names this player, or anyone with `ANYONE`."""
    return player in (offer.series.sides if isinstance(offer, Challenge) else (offer.by, offer.to))


def _find(call: Call, named: str | None) -> Offer:
    offers = call.desk.store.offers
    if wanted := named or call.game:
        if offer := offers.get(wanted.lower()):
            return offer
        raise Problem(f"no challenge '{one_line(wanted, 60)}' is open; send 'games' for the list")
    mine = [o for o in offers.expiring() if concerns(o, call.me.id) and o.by != call.me.id]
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
    if not _start_if_agreed(call, offer):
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


def _start_if_agreed(call: Call, offer: Challenge) -> bool:
    desk, series = call.desk, offer.series
    if len(offer.accepted) < len(series.sides):
        desk.store.offers.put(offer, desk.time + OFFER_LIFETIME)
        return False
    desk.store.offers.remove(offer.id)
    acceptances = {}
    for seat, (text, signature) in offer.signed.items():
        (player,) = _people(desk, [series.sides[series.leg.sides[seat]]])
        if signed_by(player.key, COMMANDS, text.encode(), signature):  # Keys can change.
            acceptances[seat] = Acceptance(text=text, signature=signature)
    scribe = Scribe.resume(bytes.fromhex(offer.secret), [(offer.opening, None)])
    begin(desk, scribe, series, offer.briefing, acceptances)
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
    if not concerns(offer, me.id):
        raise Problem(f"the challenge '{offer.id}' does not name you")
    withdraw(call.desk, offer, f"{me.name} has declined", but=me)
    call.say("Declined", f"The offer of '{offer.id}' is withdrawn.")


def withdraw(desk: Desk, offer: Offer, why: str, but: Player | None = None) -> None:
    desk.store.offers.remove(offer.id)
    sides: list[int | str] = offer.series.sides if isinstance(offer, Challenge) else [offer.by]
    for player in _people(desk, sides):
        if not but or player.id != but.id:
            desk.notify(player, f"The offer of '{offer.id}' is off", f"It is off because {why}.")


def withdraw_all(desk: Desk, player: Player) -> None:
    for offer in desk.store.offers.expiring():
        if concerns(offer, player.id):
            withdraw(desk, offer, f"{player.name} takes no games at present", but=player)
