"""What the server turns away, before any game is touched."""

import json

import pytest

from pbem.web.guards import MAX_BODY, Allowance
from tests.support.hosting import WEB, serving
from tests.support.town import Town


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    town = Town(tmp_path_factory.mktemp("town"), WEB)
    town.add("ann", "ben")
    town.start_pair()
    return town


@pytest.fixture(scope="module")
def page(town):
    with serving(town) as site:
        yield site.open(town.report("ann"))


def resignation(page):
    return json.dumps({"stamp": page.stamp(), "text": "resign"})


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"host": "other.test"}, 400),
        ({"host": "club.test:8443"}, 400),
        ({"origin": "https://other.test"}, 403),
        ({"origin": "http://club.test"}, 403),
        ({"origin": "null"}, 403),
        ({"transfer_encoding": "chunked"}, 411),
        ({"content_length": str(MAX_BODY + 1)}, 413),
    ],
)
def test_a_good_order_with_a_bad_header_is_not_played(page, headers, status):
    before, body = page.stamp(), resignation(page)
    if "transfer_encoding" in headers:
        body = f"{len(body):x}\r\n{body}\r\n0\r\n\r\n"
    answer = page.ask("orders", body, **headers)
    assert (answer.status, list(answer.json)) == (status, ["error"])
    assert page.stamp() == before


def test_the_public_name_is_welcome(page):
    assert page.ask("stamp", host="Club.test", origin="https://club.test").status == 200


def test_only_the_whole_secret_opens_a_seat_and_only_in_its_game(page):
    before, body = page.stamp(), resignation(page)
    for secret in (page.secret[:-1], page.secret + "0", "\xe9" * 32):
        assert page._replace(secret=secret, cookies=None).ask("orders", body).status == 403
    assert page._replace(path="games/other/").ask("orders", body).status == 403
    assert page.stamp() == before


@pytest.mark.parametrize(
    "body", ["", "resign", "[]", '{"text": "resign"}', '{"stamp": "", "text": "\\ud800"}', b"\xff"]
)
def test_a_body_that_is_no_click_is_explained(page, body):
    answer = page.ask("orders", body)
    assert answer.status == 400
    assert "must be JSON" in answer.json["error"]


@pytest.mark.parametrize(
    "path", ["", "static/styles/lobby.css", "games/ridge/", "games/ridge/api/save", "nowhere"]
)
def test_every_answer_forbids_foreign_code_frames_and_referrers(page, path):
    answer = page.site.ask(path)
    assert answer.status == (404 if path == "nowhere" else 200)
    policy = answer.headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
    assert answer.headers["referrer-policy"] == "no-referrer"
    assert answer.headers["cache-control"] == "no-store"


def statuses(site, *clients):
    return [site.ask("nowhere", x_forwarded_for=client).status for client in clients]


def test_each_client_behind_the_proxy_has_its_own_allowance(town):
    now = [0]
    with serving(town, allowance=Allowance(burst=1, rate=1, clock=lambda: now[0])) as site:
        assert statuses(site, "192.0.2.1", "192.0.2.1", "192.0.2.2") == [404, 429, 404]
        assert statuses(site, "192.0.2.9, 192.0.2.1") == [429], "the proxy's word is the last"
        assert statuses(site, "2001:db8::1", "2001:db8::2", "2001:db8:1::1") == [404, 429, 404]
        now[0] += 1
        assert statuses(site, "192.0.2.1") == [404]


def test_nobody_but_the_proxy_can_name_the_client(town):
    with serving(town, allowance=Allowance(burst=1, rate=0), proxy="192.0.2.7") as site:
        assert statuses(site, "192.0.2.1", "192.0.2.2") == [404, 429]


def test_an_allowance_remembers_only_so_many_clients():
    allowance = Allowance(burst=1, rate=0, most_clients=2)
    assert [allowance.take(client) for client in "aabca"] == [True, False, True, True, True]
