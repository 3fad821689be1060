"""Actions: how each is written in the log, and read back."""

import re
from enum import StrEnum
from typing import NamedTuple

from engine.armada.rules.model.cards import Design
from engine.core.chance import Handle, Seat
from engine.core.errors import Illegal
from engine.core.game import END, Action


class Do(StrEnum):
    DECK = "deck"
    STANDING = "standing"
    PLAY = "play"
    FIT = "fit"
    HIDE = "hide"
    SCAN = "scan"
    ATTACK = "attack"
    JOIN = "join"
    REDRAW = "redraw"
    END = END


class Move(NamedTuple):
    """The public part of an action."""

    do: Do
    handle: Handle = 0
    unit: str = ""
    slot: int = 0
    """Counted from 1. In a fitting, 0 is a free slot."""
    target: str = ""
    """A unit's id, or a seat."""
    name: str = ""


class Claim(NamedTuple):
    """A declared attack."""

    damage: str
    value: int


_HANDLE = "(?P<handle>[1-9][0-9]{0,8})"
_UNIT = "(?P<unit>[A-Z]{1,2}[0-9]{1,4})"
_SLOT, _TARGET, _NAME = "(?P<slot>[0-9])", "(?P<target>[A-Za-z0-9]{1,8})", "(?P<name>.+)"
_FORMS = {
    do: re.compile(" ".join([do, *parts]))
    for do, parts in {
        Do.DECK: [_TARGET],
        Do.STANDING: [_TARGET],
        Do.PLAY: [_HANDLE, _NAME],
        Do.FIT: [_HANDLE, _UNIT, _SLOT, _NAME],
        Do.HIDE: [_HANDLE, _UNIT, _SLOT],
        Do.SCAN: [_UNIT, _SLOT, _NAME],
        Do.ATTACK: [_UNIT, _TARGET],
        Do.JOIN: [_UNIT, _TARGET],
        Do.REDRAW: [],
        Do.END: [],
    }.items()
}


def read(text: str) -> Move:
    for do, form in _FORMS.items():
        if found := form.fullmatch(text):
            part = found.groupdict().get
            handle, slot = int(part("handle", 0)), int(part("slot", 0))
            return Move(do, handle, part("unit", ""), slot, part("target", ""), part("name", ""))
    raise Illegal("that is not an action of this game")


def deck(seat: Seat, name: str, cards: tuple[str, ...]) -> Action:
    return Action(f"deck {seat}", (name, *cards))


def standing(seat: Seat, order: str) -> Action:
    return Action(f"standing {seat}", (order,))


def play(handle: Handle, card: Design) -> Action:
    return Action(f"play {handle} {card.name}")


def fit(handle: Handle, card: Design, host: str, slot: int = 0, face_up: bool = False) -> Action:
    if face_up:
        return Action(f"fit {handle} {host} {slot} {card.name}")
    return Action(f"hide {handle} {host} {slot}", (card.name,))


def scan(unit: str, slot: int, card: Design) -> Action:
    return Action(f"scan {unit} {slot} {card.name}")


def attack(ship: str, target: str, claim: Claim, pursue: bool = True, do: Do = Do.ATTACK) -> Action:
    """The claim is sealed, since a ship that dodges does so before hearing it."""
    return Action(f"{do} {ship} {target}", (list(claim), pursue))
