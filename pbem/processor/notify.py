"""The third step: draw and compose each mail that is owed, and commit it to the outbox."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime

from pbem.errors import Problem
from pbem.home.config import Config
from pbem.hosting.games import LogCache, Overtaken, check_unchanged, is_paused, stored_game
from pbem.hosting.notices import BODY, Message, Report
from pbem.inbox.quoting import gist
from pbem.processor.parking import pause_game
from pbem.processor.saves import check_key
from pbem.record.signing.keys import PrivateKey
from pbem.record.subject import CLUB, find_tag, mailto, write_tag
from pbem.reports import compose
from pbem.reports.compose import Draft
from pbem.reports.durations import when
from pbem.reports.report import Extras, Referee, report
from pbem.store.database import Store
from pbem.store.outbox import Owed, Urgency
from pbem.store.players import Player
from pbem.store.queues import Notice


def notify(
    store: Store, logs: LogCache, config: Config, key: PrivateKey, now: float, *, thinking: bool
) -> Iterator[Problem]:
    """Without `thinking`, a report waits for the computer's answer, so that one mail tells all."""
    number = 0
    while number := store.notices.next_after(number, thinking=thinking):
        while notice := store.notices.get(number):
            try:
                _write(store, logs, config, key, now, number, notice)
            except Overtaken:
                continue
            except Exception as error:
                if not notice.game:
                    raise
                logs.clear()
                yield pause_game(store, now, notice.game, "report", error)
                if stored_game(store, notice.game).over:
                    break  # It is tried again on each run, since no later report will replace it.
                with store.transaction():
                    store.notices.remove(number)


def _write(
    store: Store,
    logs: LogCache,
    config: Config,
    key: PrivateKey,
    now: float,
    number: int,
    notice: Notice,
) -> None:
    body = BODY.validate_json(notice.body)
    player = store.players.numbered(notice.player) if notice.player else None
    if isinstance(body, Message):
        mail = _composed(config, now, notice.address, player, _message(config, body), body.answers)
        with store.transaction():
            _post(store, now, number, notice, *mail, body.urgency)
        return

    assert player and notice.game
    game_id, seat, log = notice.game, notice.seat, logs.get(notice.game)
    check_key(log, key)
    head, held = len(log.lines) - 1, store.seats.of(game_id).get(seat or "")
    since = store.seats.watchers(game_id).get(player.id) if seat is None else None
    if held and held.player == player.id:  # With nothing new, the last report comes again.
        since = held.reported if held.reported < head else held.since
    if since is None:  # The seat has passed on, or the watcher has left.
        with store.transaction():
            store.notices.remove(number)
        return
    extras = _extras(store, config, game_id, seat, player, body) if seat else Extras()
    if seat and log.seatings[seat].policy != "replies":
        extras = replace(extras, link="")
    draft = report(log, seat, since, Referee(config.address, key), extras)
    mail = _composed(config, now, notice.address, player, draft, body.answers)
    urgency = Urgency.TURN if log.closing or seat in log.to_act else Urgency.NEWS
    if seat is None or (body.receipt and not body.receipt.accepted):
        urgency = Urgency.ANSWER
    with store.transaction():
        check_unchanged(store, game_id, head + 1)
        if seat is None:
            store.seats.watch(game_id, player.id, head)
        elif store.seats.take_news(game_id, seat) == extras.news:
            store.seats.change(game_id, seat, since=since, reported=head)
            store.snapshots.thin(game_id, min(s.since for s in store.seats.of(game_id).values()))
        else:
            raise Overtaken
        _post(store, now, number, notice, *mail, urgency)


def _extras(
    store: Store, config: Config, game_id: str, seat: str, player: Player, body: Report
) -> Extras:
    paused = is_paused(store, game_id) and not stored_game(store, game_id).over
    clock, link = store.clocks.to_show(game_id, seat), store.seats.of(game_id)[seat].link
    return Extras(
        due=when(clock.due, player.timezone) if clock and not paused else "",
        receipt=body.receipt,
        news=store.seats.news(game_id, seat),
        lead=body.lead or ("Paused. " if paused else ""),
        tag=write_tag(CLUB, body.code) if body.code else "",
        pictured=not player.text_only,
        link=f"{config.web.url}/games/{game_id}/#{link}" if config.web and link else "",
    )


def _message(config: Config, message: Message) -> Draft:
    files = {name: text.encode() for name, text in message.attachments.items()}
    if not message.code:
        return replace(compose.notice(message.title, message.paragraphs), attachments=files)
    tag = write_tag(CLUB, message.code)
    link = mailto(config.address, f"Commands {tag}")
    draft = compose.notice(message.title, message.paragraphs, link)
    return replace(draft, subject=f"{message.title} {tag}", attachments=files)


def _composed(
    config: Config,
    now: float,
    address: str,
    player: Player | None,
    draft: Draft,
    answers: str | None,
) -> tuple[bytes, str, str]:
    """The mail's bytes, its subject and its gist."""
    if player and player.text_only:
        draft = replace(draft, html="", board=None)
    stop = mailto(config.address, f"stop {player.stop_code}") if player else ""
    raw = compose.compose(draft, config, address, datetime.fromtimestamp(now, UTC), answers, stop)
    return raw, draft.subject, gist(draft.text, draft.html)


def _post(
    store: Store,
    now: float,
    number: int,
    notice: Notice,
    raw: bytes,
    subject: str,
    words: str,
    urgency: Urgency,
) -> None:
    if store.notices.get(number) != notice:
        raise Overtaken
    store.notices.remove(number)
    owed = None
    if notice.game and notice.seat in store.clocks.of(notice.game) and notice.owed_since:
        owed = Owed(notice.game, str(notice.seat), notice.owed_since)
    store.outbox.add(notice.address, raw, urgency, now, owed)
    topic, _ = find_tag(subject) or (CLUB, "")
    store.correspondence.note_sent(notice.address, topic, subject, words, now)
