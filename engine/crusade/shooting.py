"""Shooting, with every pattern of weapon."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from engine.core.errors import Illegal
from engine.core.grid import RING, Square, distance, square_name
from engine.crusade import activation, blips, casualties, dice, sight
from engine.crusade.board import block
from engine.crusade.cards import PROJECTION_RANGE, TARGETER
from engine.crusade.dice import Pool, Roll
from engine.crusade.events import Hit, Play, Shot, who
from engine.crusade.figures import ALIEN, DREADNOUGHT
from engine.crusade.state import Piece, State
from engine.crusade.weapons import WEAPONS, Pattern

_COMPASS = "north north-east east south-east south south-west west north-west"
DIRECTIONS = dict(zip(_COMPASS.split(), RING, strict=True))
_LENT = {"gretchin": ("gretchin-bomber", "missile-launcher"), "ork": ("ork-mekaniak", "plasma-gun")}
"""The event that lends one alien of a kind a weapon for one shot."""

Area: TypeAlias = dict[Square, bool]
"""The squares that an attack covers: true where the total counts, false for the best die."""


class Aim(NamedTuple):
    weapon: str
    at: str | Square
    """A figure's id, a direction or a square, as the weapon's pattern asks."""
    twice: bool = False
    """Two las-cannon shots as one."""

    @property
    def place(self) -> str:
        return self.at if isinstance(self.at, str) else square_name(self.at)

    def order(self, piece: Piece) -> str:
        other = "" if piece.weapons[:1] == (self.weapon,) else f" with {self.weapon}"
        return f"{piece.id} shoot {self.place}{' twice' * self.twice}{other}"


class Odds(NamedTuple):
    target: Piece
    hurt: Fraction
    kill: Fraction


def weapons_of(state: State, piece: Piece) -> list[str]:
    """What it could shoot with, counting what cards lend it."""
    weapons = [weapon for weapon in piece.weapons if WEAPONS[weapon].dice]
    card, lent = _LENT.get(piece.kind, ("", ""))
    if card in state.effects:
        weapons.append(lent)
    if "heavy-bolter" in weapons and state.holds(piece, "combi-weapon"):
        weapons.append("plasma-gun")
    if state.holds(piece, "mental-projection"):
        weapons.append("mental-projection")
    return weapons


def why_not_fire(state: State, piece: Piece, weapon: str, twice: bool = False) -> str:
    """What stops a piece from firing a weapon at all."""
    if not piece.square:
        return f"{piece.id} must come aboard before it can shoot"
    if weapon not in (held := weapons_of(state, piece)):
        return f"{piece.id} can shoot with {' or '.join(held) or 'nothing'}"
    if WEAPONS[weapon].heavy and state.under(piece.seat, "weapons-jammed"):
        return "your heavy weapons are jammed this turn"
    if piece.kind == DREADNOUGHT and weapon in activation.so_far(state, piece).fired:
        return f"{piece.id} has already fired its {WEAPONS[weapon].name}"
    if twice and WEAPONS[weapon].pattern is not Pattern.BLOCK:
        return "only a las-cannon can put two shots into one"
    return activation.why_not(state, piece, _deeds(weapon, twice))


def _deeds(weapon: str, twice: bool) -> str:
    psychic = WEAPONS[weapon].pattern is Pattern.MIND
    return activation.PSYCHIC if psychic else activation.SHOT * (1 + twice)


def is_foe(state: State, piece: Piece, other: Piece) -> bool:
    """Whether `other` is on the map and may be attacked."""
    return other.seat != piece.seat and bool(other.square) and not casualties.shielded(state, other)


def targets(state: State, piece: Piece) -> list[Piece]:
    """The enemy figures in a piece's line of fire, nearest first."""
    found = [other for other in _foes_in_sight(state, piece) if _is_exposed(state, piece, other)]
    return sorted(found, key=lambda other: gap(piece, other)) if found[1:] else found


def _is_exposed(state: State, piece: Piece, other: Piece) -> bool:
    return any(sight.in_line_of_fire(state, piece, square) for square in other.squares)


def _foes_in_sight(state: State, piece: Piece) -> list[Piece]:
    seen = _field_of_view(state, piece)
    near = [
        state.pieces[name] for name in sorted({state.at[at] for at in seen.intersection(state.at)})
    ]
    return [
        other
        for other in near
        if other.seat != piece.seat and not other.is_blip and is_foe(state, piece, other)
    ]


def _field_of_view(state: State, piece: Piece) -> frozenset[Square]:
    views = [sight.visible(state, origin) for origin in piece.squares]
    return views[0] if len(views) == 1 else frozenset().union(*views)


def gap(piece: Piece, other: Piece) -> int:
    return min(distance(a, b) for a in piece.squares for b in other.squares)


def loaded(state: State, piece: Piece) -> dict[str, bool]:
    """The weapons that it may fire now, each with whether it may put two shots into one."""
    return {
        weapon: not why_not_fire(state, piece, weapon, twice=True)
        for weapon in weapons_of(state, piece)
        if not why_not_fire(state, piece, weapon)
    }


def aims(state: State, piece: Piece) -> list[Aim]:
    """Every shot that a piece could take now."""
    return list(shots(state, piece, loaded(state, piece)))


def shots(state: State, piece: Piece, weapons: Mapping[str, bool]) -> dict[Aim, Area]:
    """The shots of some `loaded` weapons, each with what it would cover."""
    found: dict[Aim, Area] = {}
    for weapon, twice in weapons.items():
        single = aims_with(state, piece, weapon)
        found |= single
        if twice:
            found |= {Aim(weapon, aim.at, True): covered for aim, covered in single.items()}
    return found


def aims_with(state: State, piece: Piece, weapon: str) -> dict[Aim, Area]:
    """Where a weapon could be aimed so as to catch an enemy, whether or not it has a shot left."""
    pattern = WEAPONS[weapon].pattern
    if pattern in (Pattern.SINGLE, Pattern.SHARED):
        return {Aim(weapon, other.id): {other.squares[0]: True} for other in targets(state, piece)}
    foes = [other for other in state.pieces.values() if is_foe(state, piece, other)]
    places: Iterable[str | Square]
    if pattern is Pattern.MIND:
        places = [other.id for other in foes]
    elif pattern is Pattern.LINE:
        places = DIRECTIONS
    elif pattern is Pattern.BLOCK:
        marks = [square for other in _foes_in_sight(state, piece) for square in other.squares]
        places = [corner for mark in marks for corner in blips.corners_over(mark)]
    else:
        seen = _field_of_view(state, piece)
        marks = [square for other in foes for square in other.squares]
        places = [at for mark in marks for at in (mark, *state.board.steps[mark]) if at in seen]
    distinct: dict[str | Square, None] = dict.fromkeys(places)
    tried = (Aim(weapon, place) for place in distinct)
    return {
        aim: covered
        for aim in tried
        if (covered := area(state, piece, aim)) and _foes_within(state, piece, covered)
    }


def area(state: State, piece: Piece, aim: Aim) -> Area:
    """What a shot would cover: nothing, if it cannot be aimed there."""
    pattern, at = WEAPONS[aim.weapon].pattern, aim.at
    if not isinstance(at, str):
        if pattern is Pattern.BLOCK and min(at) > 0:
            # Those in the area do not screen each other. If they did, no shot could reach three
            # of four, as the one in the rulebook's example does.
            four = block(at)
            clear = (s for s in four if sight.in_line_of_fire(state, piece, s, four))
            return {square: True for square in clear if square != piece.square}
        if pattern is Pattern.BLAST and at not in piece.squares:
            return blast(state, at) if sight.in_line_of_fire(state, piece, at) else {}
        return {}
    if pattern is Pattern.LINE and at in DIRECTIONS:
        lanes = [
            {s: True for s in _ray(state, origin, DIRECTIONS[at]) if s not in piece.squares}
            for origin in piece.squares
        ]
        return max(lanes, key=lambda lane: _foes_within(state, piece, lane))
    other = state.pieces.get(at)
    if not other or other.is_blip or not other.square:
        return {}
    if pattern is Pattern.MIND:
        within = other.seat == ALIEN and gap(piece, other) <= PROJECTION_RANGE
    else:
        direct = pattern in (Pattern.SINGLE, Pattern.SHARED)
        within = direct and _is_exposed(state, piece, other)
    return {other.square: True} if within else {}


def blast(state: State, centre: Square) -> Area:
    return {centre: True} | dict.fromkeys(sight.around(state, centre), False)


def _ray(state: State, square: Square, step: Square) -> Iterator[Square]:
    while sight.adjoins(state, square, onward := (square[0] + step[0], square[1] + step[1])):
        square = onward
        yield square


def _foes_within(state: State, piece: Piece, covered: Area) -> int:
    return sum(is_foe(state, piece, other) for other, _ in caught(state, covered))


def caught(state: State, covered: Area) -> list[tuple[Piece, bool]]:
    """Who is in an area, each once, with whether he faces the whole total."""
    whole: dict[str, bool] = {}
    for square, full in covered.items():
        if name := state.at.get(square):
            whole[name] = full or whole.get(name, False)
    return [
        (piece, full)
        for name, full in whole.items()
        if not casualties.shielded(state, piece := state.pieces[name])
    ]


def pool(state: State, piece: Piece, weapon: str, twice: bool = False) -> Pool:
    cards = [TARGETER + weapon]
    if piece.kind == "commander":
        cards += ["bionic-eye", "digital-weapons"]
    if weapon == "shuriken-pistol":
        cards.append("crack-shot")
    willing = piece.seat in state.squads and state.squads[piece.seat].rerolls
    rerolls = sum(state.holds(piece, card) for card in cards) if willing else 0
    return Pool(WEAPONS[weapon].dice * (1 + twice), rerolls)


def odds(state: State, piece: Piece, aim: Aim) -> list[Odds]:
    """The exact chances against each figure that a shot would catch, friends too, but no blip."""
    return odds_within(state, piece, aim, area(state, piece, aim))


def odds_within(state: State, piece: Piece, aim: Aim, covered: Area) -> list[Odds]:
    """The same, where the shot's area is known."""
    thrown = pool(state, piece, aim.weapon, aim.twice)
    found = []
    for other, full in caught(state, covered):
        if not other.is_blip:
            armour = casualties.armour(state, other)
            fatal = armour + casualties.life(state, other) - 1
            found.append(
                Odds(
                    other, dice.beats(thrown, armour, not full), dice.beats(thrown, fatal, not full)
                )
            )
    return found


def shoot(play: Play, piece: Piece, aim: Aim, then: Sequence[str] = ()) -> None:
    """Fire. `then` lists an assault cannon's further targets."""
    state, pattern = play.state, WEAPONS[aim.weapon].pattern
    if cause := why_not_fire(state, piece, aim.weapon, aim.twice):
        raise Illegal(cause)
    covered = area(state, piece, aim)
    if not _foes_within(state, piece, covered):
        raise Illegal(_why_not_there(state, piece, aim))
    if then and pattern is not Pattern.SHARED:
        raise Illegal("only an assault cannon shares a shot among several targets")
    for name in then:
        if name not in state.pieces or not is_foe(state, piece, state.pieces[name]):
            raise Illegal(f"{name[:20]} is not an enemy on the map")
    activation.record(state, piece, _deeds(aim.weapon, aim.twice)).fired += (aim.weapon,)
    card, lent = _LENT.get(piece.kind, ("", ""))
    if aim.weapon == lent:
        state.effects.remove(card)
    roll = dice.roll(play.chance, piece.seat, pool(state, piece, aim.weapon, aim.twice))
    if pattern is Pattern.SHARED:
        _share(play, piece, aim, roll, [aim.place, *then])
    else:
        strike(play, piece, aim.weapon, aim.place, roll, covered)
    if aim.weapon == lent and card == "ork-mekaniak":
        casualties.kill(play, piece, ALIEN, card)


def strike(
    play: Play, by: Piece | None, weapon: str, place: str, roll: Roll, covered: Area
) -> None:
    """Attack all who are in an area with one roll. Blips there are turned over first."""
    state = play.state
    for other, _ in caught(state, covered):
        if other.is_blip:
            blips.reveal(play, other)
    hits = [
        Hit(who(other), roll.total if full else max(roll.final), casualties.armour(state, other))
        for other, full in caught(state, covered)
    ]
    play.tell(Shot(who(by) if by else None, weapon, place, roll, tuple(hits)))
    for hit in hits:
        casualties.wound(play, state.pieces[hit.target.id], hit.score - hit.armour, roll.seat)


def _share(play: Play, piece: Piece, aim: Aim, roll: Roll, listed: list[str]) -> None:
    """Spend the total down the list, and then on the nearest enemies, just enough for each kill."""
    state, points, place = play.state, roll.total, len(play.events)
    hits: list[Hit] = []
    while True:
        faced = [hit.target.id for hit in hits]
        open_ = [
            other
            for other in targets(state, piece)
            if other.id not in faced
            and casualties.armour(state, other) < points
            and (other.id in listed or ALIEN in (other.seat, piece.seat))
        ]
        if not open_:
            break
        other = min(open_, key=lambda p: listed.index(p.id) if p.id in listed else len(listed))
        armour = casualties.armour(state, other)
        share = min(points, armour + casualties.life(state, other))
        points -= share
        hits.append(Hit(who(other), share, armour))
        casualties.wound(play, other, share - armour, piece.seat)
    if not hits:
        first = state.pieces[listed[0]]
        hits.append(Hit(who(first), points, casualties.armour(state, first)))
    play.events.insert(place, Shot(who(piece), aim.weapon, aim.place, roll, tuple(hits)))


def may_explode(state: State, piece: Piece) -> bool:
    unspent = not activation.so_far(state, piece).deeds.strip(activation.MOVE)
    return piece.kind == "android" and "suicide-android" in state.effects and unspent


def explode(play: Play, piece: Piece) -> None:
    state = play.state
    if not may_explode(state, piece):
        raise Illegal("only an Android may explode, in place of its attack, under Suicide Android")
    activation.record(state, piece)
    state.effects.remove("suicide-android")
    centre = piece.squares[0]
    covered = dict.fromkeys(sight.around(state, centre), True)
    roll = dice.roll(play.chance, ALIEN, Pool("HH"))
    strike(play, piece, "suicide-android", square_name(centre), roll, covered)
    casualties.kill(play, piece, ALIEN, "suicide-android")


def _why_not_there(state: State, piece: Piece, aim: Aim) -> str:
    weapon, place = WEAPONS[aim.weapon], aim.place[:20]
    if weapon.pattern is Pattern.LINE:
        if aim.at not in DIRECTIONS:
            return f"a {weapon.name} is aimed in a direction: {', '.join(DIRECTIONS)}"
        return f"there is no enemy to attack on the line {place} from {piece.id}"
    if weapon.pattern in (Pattern.BLAST, Pattern.BLOCK):
        if isinstance(aim.at, str):
            return f"a {weapon.name} is aimed at a square"
        if not area(state, piece, aim):
            return f"{piece.id} has no line of sight to {place}"
        return f"a shot at {place} would catch no enemy that can be attacked"
    other = state.pieces.get(aim.place)
    if not other or other.is_blip or other.seat == piece.seat or not other.square:
        return f"a {weapon.name} is aimed at an enemy figure on the map, and {place} is not one"
    if casualties.shielded(state, other):
        return f"{place} cannot be attacked this turn, because of Blind Grenades"
    if weapon.pattern is Pattern.MIND:
        return f"Mental Projection reaches an alien within {PROJECTION_RANGE} squares"
    return f"{piece.id} has no line of sight to {place}: a wall, a door or a figure is in the way"
