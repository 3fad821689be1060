"""A saved game step by step, as the save's holder could see it."""

from contextlib import suppress
from typing import Any, NamedTuple

from engine.core.game import AnyGame, View
from pbem.errors import Problem
from pbem.player.saves import parse_save
from pbem.record.dealers import ReplayDealer, SecretDealer
from pbem.record.entries import ENTRY, BadEntry, Batch, Closing, Opening, Start, read_record
from pbem.record.interventions import remark
from pbem.record.match import Match, line_hash
from pbem.record.save import Save
from pbem.record.verify import Verified, verify
from pbem.reports.report import who
from pbem.text import count, sentence
from pbem.web.frames import Json, heading, position


class Step(NamedTuple):
    entry: int
    label: str
    game: AnyGame
    view: View[Any]
    events: list[Any]
    remark: str | None
    """What something other than play did to the game."""


class History:
    """Raises `Problem` only if the save has no step that holds up."""

    def __init__(self, save: bytes | Save) -> None:
        parsed = parse_save(save) if isinstance(save, bytes) else save
        self.steps: list[Step] = []
        self.failure: Problem | None = None
        self._seat = parsed.heading.seat
        self._finished = parsed.heading.kind == "finished"
        self.heading: Json = {}
        try:
            self.verdict = _holds_up(verify(parsed, self._note))
        except Problem as problem:
            self.failure = problem
            self.verdict = sentence(f"this save fails verification: {problem}")
            stop = len(parsed.log)
            if isinstance(problem, BadEntry):
                stop = problem.number
                self.verdict += " Only the steps before that entry are shown."
            if not self.steps:
                self._replay_in_public(parsed.log[:stop])
                self.verdict += " This is the public's view, and no signature vouches for it."
            if not self.steps:
                raise

    def _replay_in_public(self, log: list[str]) -> None:
        """For a save that was turned down unplayed: as far as its log keeps the public rules."""
        self._seat = None
        # The verdict is already given, and a dishonest log can break the rules' code in any way.
        with suppress(Exception):
            opening = read_record(ENTRY, log[0])
            if isinstance(opening, Opening):
                dealer = ReplayDealer(line_hash(log[0]), opening.dice, None, {})
                match = Match(opening, log[0], dealer)
                for line in log[1:]:
                    match.replay(read_record(ENTRY, line), line, None)
                    if match.started:
                        self._note(match)

    def _note(self, match: Match[Any]) -> None:
        entry = match.entries[-1]
        said = remark(match, entry)
        self.heading = heading(match, self._seat)
        if not (said or isinstance(entry, Start | Batch)):
            return
        table = match.table
        seat = self._seat if self._seat in match.seats else None
        # A finished save has no secrets left, so its replay shows every card and blip.
        told = self._finished and isinstance(match.dealer, SecretDealer)
        known = match.dealer.values if told else table.dealer.known(seat)
        view = View(match.game.copy(table.state), seat, dict(known))
        if isinstance(entry, Batch):
            label = who(match, entry.seat)
        elif isinstance(entry, Closing):
            label = "The end"
        else:
            label = "Set-up" if isinstance(entry, Start) else "Intervention"
        self.steps.append(Step(entry.n, label, match.game, view, match.events[-1], said))

    def summary(self) -> Json:
        return {
            **{key: self.heading[key] for key in ("game", "scenario", "players", "result", "seat")},
            "verification": {"ok": self.failure is None, "text": self.verdict},
            "steps": [{"entry": step.entry, "label": step.label} for step in self.steps],
        }

    def step(self, n: int) -> Json:
        if not 0 <= n < len(self.steps):
            raise Problem(f"there is no step {n}: this game has steps 0 to {len(self.steps) - 1}")
        step = self.steps[n]
        seen = position(step.game, step.view, step.events)
        if step.remark:
            seen["told"].insert(0, {"text": step.remark, "heading": False, "notable": True})
        return {"entry": step.entry, "label": step.label, **seen}


def _holds_up(checked: Verified) -> str:
    summary = checked.summary()
    sentences = [
        f"Verified: {count(summary['entries'], 'entry', 'entries')} replayed. Every rule was kept, "
        "and every die follows from a key that the referee had committed to."
    ]
    if checked.deferred:
        waiting = ", ".join(count(number, what) for what, number in checked.deferred.items())
        sentences.append(f"To be checked when the game ends: {waiting}.")
    if summary["vouched"]:
        replies = count(summary["vouched"], "plain reply", "plain replies")
        sentences.append(f"Vouched for by the referee, and not signed: {replies}.")
    if summary["interventions"]:
        sentences.append(f"It holds {count(summary['interventions'], 'intervention')}.")
    return " ".join((*sentences, f"Referee: {summary['referee']}"))
