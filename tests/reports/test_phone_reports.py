"""What holds of a report in every game, over the first turns played by its own suggestion."""

import re
from functools import cache

import pytest

from pbem.inbox.flatten import flatten
from pbem.processor.accept.move_mail import grammar_of
from pbem.reports.report import DETAILS, Extras, Referee, report, whole_turn
from tests.support.games import REFEREE, opened, send, started

SCENARIOS = ["hulk/first-contact", "crusade/retrieval", "squads/skirmish", "armada/sector"]
SCENARIOS += ["spacewar/standard", "spacewar/attack", "spacewar/doubles"]
pytestmark = pytest.mark.parametrize("scenario", SCENARIOS)


@cache
def reports(scenario):
    """Each with its narration, and the lines of it that its seat could send as orders."""
    log, found, since = started(opened(scenario), "replies"), [], {}
    while len(found) < 5 and not log.closing:
        seat = log.to_act[0]
        draft = report(log, seat, since.get(seat, 0), Referee("r@club.test", REFEREE), Extras())
        told = log.game.narrate(log.table.view(seat), log.events_after(since.get(seat, 0)))
        lines = [*draft.text.splitlines(), *flatten(draft.html).text.splitlines()]
        grammar = grammar_of(log, seat)
        orders = [line for line in lines if " " in line.strip() and grammar.is_order(line.strip())]
        found.append((draft, seat in since, told, orders))
        since[seat] = len(log.lines) - 1
        send(log, seat, "\n".join(whole_turn(log, seat)))
    return found


def squeezed(text):
    return " ".join(text.split())


def test_no_line_is_an_order_and_none_is_folded_away_as_a_quotation(scenario):
    for draft, _, _, orders in reports(scenario):
        assert orders == []
        assert re.findall(r"(?m)^ *[|>:}#].*", draft.text) == []


def test_every_die_is_in_the_html_or_in_a_file_that_it_names(scenario):
    for draft, _, told, _ in reports(scenario):
        shown = flatten(draft.html).text
        if DETAILS in shown:
            shown += draft.attachments[DETAILS].decode()
        assert [line.text for line in told if squeezed(line.text) not in squeezed(shown)] == []


def test_the_board_comes_before_the_options_and_only_a_first_report_teaches(scenario):
    for draft, later, _, _ in reports(scenario):
        html = draft.html
        assert html.index("<img") < html.index("Edit a suggested turn") < html.index("<h3>")
        assert ("How to reply" in html) == ('"undo"' in flatten(html).text) == (not later)
        assert not later or len(flatten(html).text.split()) <= 500


def test_a_deck_is_asked_for_in_one_mail(scenario):
    first, *_ = reports(scenario)[0]
    assert ("Send your deck" in first.html) == scenario.startswith(("squads", "armada"))
