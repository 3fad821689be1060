"""Saves as a dishonest referee could write them: changed at will, then chained and signed again."""

import json
from functools import cache

from pbem.record.match import line_hash
from pbem.record.save import Save, player_save, referee_save
from tests.support.games import REFEREE, opened, play_on, started

ODD_VALUES = [
    None, True, False, 0, 1, -1, 7, 10**30, "", "x", "\ud800", "\x1b[2J", "0" * 64, [], {}, [[]],
    [None], {"0": [1]}, ["decide", None], "marines", "genestealers", "resign", "end", "bot",
]  # fmt: skip


@cache
def honest_saves():
    """Every kind of save, of a game with dice and of one with sealed choices."""
    live = [play_on(started(opened(name)), 3) for name in ("hulk/first-contact", "auction/pair")]
    saves = [player_save(game, seat) for game in live for seat in (None, *game.seats)]
    saves += [referee_save(game) for game in (*live, play_on(started(opened())))]
    return [save.signed(REFEREE) for save in saves]


def _places(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])


def mutated(data, generator):
    """The same lines of JSON, with one value replaced, removed, repeated or copied in."""
    lines = [json.loads(line) for line in data.splitlines()]
    line = generator.choice(lines[:-1])
    whole_lines = [(lines, index) for index in range(len(lines))]
    holder, key = generator.choice(list(_places(line)) if generator.randrange(8) else whole_lines)
    other, other_key = generator.choice(list(_places(lines)))
    how = generator.choice(("odd", "odd", "copy", "remove", "repeat"))
    if how == "remove":
        del holder[key]
    elif how == "repeat" and isinstance(holder, list):
        holder.insert(key, holder[key])
    else:
        value = generator.choice(ODD_VALUES) if how == "odd" else other[other_key]
        holder[key] = json.loads(json.dumps(value))
    return "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines).encode()


def resigned(data):
    """Mend the numbers, the links and the head, so that only replay can find fault."""
    save = Save.parse(data)
    if not save.log:
        return data
    for number in range(1, len(save.log)):
        try:
            entry = json.loads(save.log[number]) | {"n": number}
        except (ValueError, TypeError, RecursionError):
            continue
        entry["prev"] = line_hash(save.log[number - 1])
        save.log[number] = json.dumps(entry, separators=(",", ":"))
    try:
        return save.signed(REFEREE)
    except UnicodeEncodeError:
        return data
