"""A game at one table. It is logged as one by mail is, and saved before any result is shown."""

import hmac
import re
from collections.abc import Mapping
from typing import Self

from engine.core.chance import Seat
from engine.core.syntax import Line
from pbem.catalog.scenarios import ScenarioFile
from pbem.errors import Problem
from pbem.player.gamefile import GameFile
from pbem.record.entries import Move
from pbem.record.save import GameSecret, Save, player_save, referee_save
from pbem.record.secret import Secret
from pbem.record.signing.keys import PrivateKey, public_key
from pbem.record.signing.movefile import MoveFile
from pbem.record.typed import rewritten
from pbem.record.verify import Verified
from pbem.record.writer import LogWriter


def _signing_key(secret: Secret) -> PrivateKey:
    """It follows from the game's secret, so the save is all that there is to keep or to carry."""
    return PrivateKey.from_private_bytes(hmac.digest(secret.key, b"pbem play key", "sha256"))


def _secrets(save: Save) -> list[Secret]:
    return [Secret(bytes.fromhex(s.secret)) for s in save.private if isinstance(s, GameSecret)]


def is_resumable(checked: Verified) -> bool:
    """Whether `pbem play` began it. A referee's game has a key of its own, and is never forked."""
    secrets = _secrets(checked.save)
    return bool(secrets) and public_key(_signing_key(secrets[0])) == checked.match.opening.referee


def game_name(scenario: ScenarioFile) -> str:
    """Fit for a game's id and for a file's name."""
    name = re.sub(r"[^a-z0-9]+", "-", scenario.id.rpartition("/")[2].lower())
    return name[:40].strip("-") or "game"


def set_up(
    scenario: ScenarioFile,
    computers: Mapping[Seat, str],
    options: Mapping[str, str],
    secret: Secret,
) -> LogWriter:
    """A new game, played up to the first move that a person must make."""
    scenario.check_seats(computers)
    people = [seat for seat in scenario.seats if seat not in computers]
    if not people:
        raise Problem("--bot has taken every seat; leave one for yourself, or use 'pbem sim'")
    referee = public_key(_signing_key(secret))
    log = LogWriter.open(game_name(scenario), scenario, referee, secret, options)
    for seat in scenario.seats:
        if seat in computers:
            log.seat(seat, computers[seat], "bot")
        else:
            number = f" {people.index(seat) + 1}" if len(people) > 1 else ""
            log.seat(seat, f"Player{number}", "replies")
    log.start()
    log.play_bots()
    return log


def _replayed(save: Save) -> LogWriter:
    moves = {move.entry: move.line() for move in save.private if isinstance(move, Move)}
    keys = b"".join(secret.key for secret in _secrets(save))
    return LogWriter.resume(keys, [(line, moves.get(n)) for n, line in enumerate(save.log)])


class LocalGame:
    def __init__(self, log: LogWriter, file: GameFile) -> None:
        self.log = log
        self.file = file
        self._key = _signing_key(log.dealer.secrets[0])
        self.people = [seat for seat in log.seats if log.seatings[seat].policy != "bot"]

    @classmethod
    def begin(cls, log: LogWriter, file: GameFile) -> Self:
        game = cls(log, file)
        game._keep()
        return game

    @classmethod
    def resume(cls, checked: Verified, file: GameFile) -> Self:
        """`checked` is resumable, and was read from the file before that was held."""
        if Save.parse(file.data) != checked.save:
            raise Problem(f"{file.path} changed while it was being opened; try again")
        return cls(_replayed(checked.save), file)

    def play(self, seat: Seat, typed: list[Line]) -> list[str]:
        """Play a batch and the computer's answer, and give the notes on it.

        If this raises, nothing has changed.
        """
        if self.log.closing:
            raise Problem("the game is over")
        # A refusal comes here, before there is anything to undo.
        lines, prompt = self.log.table.understood(seat, typed), self.log.prompt(seat)
        self.log.table.preview(seat, lines, careful=True)
        try:
            played = self.log.play_previewed(prompt.answer(lines), MoveFile(prompt, lines), None)
            self.log.play_bots()
            self._keep()
        except BaseException as error:
            # Nobody has seen these dice, so to forget them gives nobody a second roll.
            self.log = _replayed(Save.parse(self.file.data))
            if isinstance(error, Problem):
                raise Problem(f"the orders were not played: {error}") from None
            raise
        return [*rewritten(typed, lines), *map(str, played.notes)]

    def save_of(self, seat: Seat | None) -> bytes:
        return player_save(self.log, seat).signed(self._key)

    def _keep(self) -> None:
        self.file.write(referee_save(self.log).signed(self._key))
