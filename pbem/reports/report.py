"""The report: one seat's view of a game, as a mail."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from uuid import uuid4

from engine.core.chance import Seat
from engine.core.game import Option
from pbem.record.interventions import interventions
from pbem.record.match import Match
from pbem.record.save import player_save
from pbem.record.signing.keys import PrivateKey, fingerprint
from pbem.record.subject import mailto, write_tag
from pbem.record.views import view_of
from pbem.record.writer import LogWriter
from pbem.render import draw_png, draw_text
from pbem.reports.compose import Draft
from pbem.reports.luck import luck
from pbem.reports.templating import fill
from pbem.text import count, one_line

_MOST_LINKS = 60
"""More would bring the HTML near the size at which Gmail clips it."""
_MOST_ECHOES = 25


@dataclass(frozen=True, slots=True)
class Receipt:
    """What became of the mail that a report answers."""

    verdict: str
    accepted: bool
    notes: Sequence[str] = ()
    read: Sequence[tuple[int, str]] = ()
    ignored: Sequence[str] = ()
    """The lines of a plain reply that were taken as orders, and those taken as prose."""
    corrected: Sequence[str] = ()
    """After a refusal: the whole batch, ready to send."""


class Referee(NamedTuple):
    address: str
    key: PrivateKey


@dataclass(frozen=True, slots=True)
class Extras:
    """What a report says that does not come from the log."""

    due: str = ""
    receipt: Receipt | None = None
    news: Sequence[str] = ()
    lead: str = ""
    """The start of the subject."""
    tag: str = ""
    """For the subject, when there is no prompt to put there."""
    pictured: bool = True
    """Whether its reader wants the HTML part, with the picture."""
    link: str = ""
    """The seat's secret way to the board in a browser."""


@dataclass(slots=True)
class Group:
    """The options under one heading."""

    title: str
    listed: list[Option] = field(default_factory=list)
    packed: dict[tuple[str, str], list[str]] = field(default_factory=dict)
    """Routine orders, by their cost and note."""


def grouped(options: Sequence[Option]) -> list[Group]:
    groups: dict[str, Group] = {}
    for option in options:
        group = groups.setdefault(option.group, Group(option.group))
        if option.routine:
            group.packed.setdefault((option.cost, option.note), []).append(option.order)
        else:
            group.listed.append(option)
    return list(groups.values())


def who(match: Match[Any], seat: Seat) -> str:
    seating = match.seatings[seat]
    name = f"the computer player '{seating.name}'" if seating.policy == "bot" else seating.name
    return f"{name} ({seat})"


def headline(match: Match[Any], seat: Seat | None) -> str:
    """Whose move it is, or who has won."""
    if closing := match.closing:
        if not closing.winners:
            drawn = closing.by in ("rules", "agreement")
            return "Game over: a draw" if drawn else "Game over: no result"
        if seat in closing.winners:
            return "Game over: you win" if len(closing.winners) == 1 else "Game over: a shared win"
        verb = "wins" if len(closing.winners) == 1 else "win"
        return f"Game over: {' and '.join(who(match, s) for s in closing.winners)} {verb}"
    if seat in match.to_act:
        return "Your move"
    return f"Waiting for {' and '.join(who(match, s) for s in match.to_act)}"


def save_name(match: Match[Any], seat: Seat | None) -> str:
    return f"{match.opening.id}-{seat or 'public'}-{len(match.entries) - 1}.pbem"


def _linked(options: Sequence[Option]) -> set[str]:
    """The orders that become links: all of a short list, or else all but the routine ones."""
    for chosen in (options, [option for option in options if not option.routine]):
        if len(chosen) <= _MOST_LINKS:
            return {option.order for option in chosen}
    return set()


def _echo(lines: Sequence[str], width: int = 100) -> list[str]:
    """A sender's lines, or notes on them, cut to a size that keeps the report readable."""
    shown = [one_line(line, width) for line in lines[:_MOST_ECHOES]]
    if len(lines) > _MOST_ECHOES:
        shown.append(f"(and {count(len(lines) - _MOST_ECHOES, 'more line')})")
    return shown


def report(
    log: LogWriter, seat: Seat | None, since: int, referee: Referee, extras: Extras
) -> Draft:
    """Tell a seat, or with `None` the public, of the entries after `since`, from its view alone."""
    game, opening, receipt = log.game, log.opening, extras.receipt
    view = view_of(log, seat)
    events = log.events_after(since)
    scene, status = game.scene(view, events), game.status(view)
    prompt = log.prompt(seat) if seat and not log.closing else None
    options = [option for option in game.options(view) if option.listed] if prompt else []
    title = headline(log, seat)
    tag = write_tag(opening.id, prompt.prompt) if prompt else extras.tag or f"[{opening.id}]"
    seating = log.seatings.get(seat or "")
    replies = seating is not None and seating.policy == "replies"
    rulings = [text for text in interventions(log, since).values() if text != log.result]
    board_id = f"{uuid4().hex}@pbem.invalid"
    values = {
        "headline": title,
        "game": game,
        "game_id": opening.id,
        "scenario": log.setup.scenario,
        "seat": seat,
        "players": [who(log, other) for other in log.seats],
        "to_move": seat in log.to_act,
        "due": extras.due,
        "link": extras.link,
        "result": log.result,
        "receipt": receipt,
        "notes": _echo(receipt.notes, 600) if receipt else [],
        "read": _echo([f"[read {n}] {text}" for n, text in receipt.read], 200) if receipt else [],
        "corrected": receipt.corrected if receipt and prompt else [],
        "ignored": _echo(receipt.ignored) if receipt else [],
        "news": [*rulings, *extras.news],
        "first": since == 0,
        "told": game.narrate(view, events),
        "status": status,
        "board": draw_text(scene) if scene else "",
        "board_id": board_id,
        "options": options,
        "phrasebook": game.phrasebook(view) if prompt else [],
        "sealed": any(option.part for option in options),
        "groups": grouped(options),
        "linked": _linked(options) if replies else set(),
        "mailto": mailto(referee.address, f"Orders {tag}"),
        "prompt": prompt,
        "replies": replies,
        "signs": bool(seating and seating.key),
        "luck": luck(game.dice(log.events_after(0))) if log.closing else [],
        "secrets": [secret.key.hex() for secret in log.dealer.secrets if log.closing],
        "save_name": save_name(log, seat),
        "referee": fingerprint(opening.referee),
    }
    attachments = {"orders.txt": fill("orders.txt", **values).encode()} if prompt else {}
    attachments[save_name(log, seat)] = player_save(log, seat).signed(referee.key)
    lead = "Not played. " if receipt and not receipt.accepted else extras.lead
    return Draft(
        f"{lead}{title}, {status.turn} {tag}",
        fill("report.txt", **values),
        fill("report.html", **values) if extras.pictured else "",
        draw_png(scene) if scene and extras.pictured else None,
        attachments,
        board_id,
        f"{opening.id}.{log.hashes[0][:16]}",
    )
