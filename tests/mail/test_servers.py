"""The referee against real IMAP and SMTP servers."""

from imapclient import SEEN

from tests.support.club import ALICE, BOB, letter
from tests.support.servers import PASSWORD, free_port


def flags(provider):
    with provider.mailbox() as client:
        client.select_folder("INBOX", readonly=True)
        found = client.get_flags(client.search())
    return [SEEN in found[uid] for uid in sorted(found)]


def test_older_mail_is_never_touched_and_new_mail_is_flagged_once_handled(club, provider):
    provider.serve(club)
    provider.deliver(letter(ALICE, "From before the referee's time."))
    first = club.start()
    assert all(mail.files for mail in first.values()), "the old mail got an answer"
    assert len(club.answer(first[ALICE], "end")) == 2
    assert flags(provider) == [False, True]
    assert club.run() == []


def test_a_move_that_the_operator_has_read_is_still_played(club, provider):
    provider.serve(club)
    first = club.start()
    provider.deliver(letter(ALICE, move_txt=club.signed(first[ALICE], "end")), flags=[SEEN])
    assert club.run_by_address()[BOB].subject.startswith("Your move")


def test_a_move_made_while_imap_had_never_yet_been_reached_is_played(club, provider):
    provider.serve(club, imap={"port": free_port()})
    club.new()
    assert "IMAP at 127.0.0.1" in club.failure("run", code=75)
    first = {mail.to: mail for mail in club.collect()}
    provider.reconfigure(club)
    assert len(club.answer(first[ALICE], "end")) == 2


def test_reports_wait_while_smtp_is_down(club, provider):
    provider.serve(club, smtp={"port": free_port()})
    club.new()
    assert "SMTP at 127.0.0.1" in club.failure("run", code=75)
    provider.reconfigure(club)
    assert len(club.run()) == 2


def test_an_untrusted_certificate_or_a_wrong_password_is_a_failure_not_a_wait(club, provider):
    provider.serve(club, imap={"ca_file": None}, smtp={"ca_file": None})
    club.new()
    assert club("run", code=1).stderr.count("certificate of 127.0.0.1 is not trusted") == 2
    provider.reconfigure(club)
    (club.home / "password").write_text("wrong")
    errors = club("run", code=1).stderr
    assert "refused the IMAP sign-in" in errors
    assert "refused the SMTP sign-in" in errors
    assert club.collect() == []


def test_passwords_come_from_a_variable_or_a_command_too(club, provider, monkeypatch):
    monkeypatch.setenv("MAIL_PASSWORD", PASSWORD)
    provider.serve(
        club,
        imap={"password_file": None, "password_env": "MAIL_PASSWORD"},
        smtp={"password_file": None, "password_command": "cat password"},
    )
    assert len(club.start()) == 2


def test_a_missing_folder_is_named_beside_those_that_exist(club, provider):
    provider.serve(club, imap={"folder": "Moves"})
    assert "no folder 'Moves', only: INBOX" in club.failure("run")
