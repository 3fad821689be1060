"""What an SMTP server's refusal means."""

from contextlib import closing

import pytest

from pbem.config import Smtp
from pbem.errors import Problem, Unreachable
from pbem.mail.smtp import SmtpSender
from pbem.mail.transport import OverQuota, Rejected, Undeliverable
from tests.support.club import ALICE, REFEREE, letter
from tests.support.servers import HOST, PASSWORD

GMAIL = "550 5.4.5 Daily user sending limit exceeded."
OUTLOOK = "554 5.2.0 STOREDRV.Submission.Exception:"


@pytest.mark.parametrize(
    ("at", "reply", "meaning"),
    [
        ("MAIL", GMAIL, OverQuota),
        (ALICE, GMAIL, OverQuota),
        ("DATA", GMAIL, OverQuota),
        ("DATA", OUTLOOK + "SubmissionQuotaExceededException", OverQuota),
        ("DATA", OUTLOOK + "OutboundSpamException; verdict is RefuseQuota", OverQuota),
        ("DATA", "554 5.7.1 Data command rejected: only 10 messages per day", OverQuota),
        (ALICE, "450 4.7.1 Error: too much mail from this account", OverQuota),
        ("MAIL", "550 Quota exceeded", OverQuota),
        (ALICE, "552 5.2.2 The account that you tried to reach is over quota", Undeliverable),
        (ALICE, "550 5.1.1 <daily.limit@club.test>: User unknown", Undeliverable),
        ("MAIL", "552 5.3.4 Message size exceeds fixed limit", Undeliverable),
        ("DATA", "554 5.6.0 Content refused", Undeliverable),
        (ALICE, "452 4.2.2 Mailbox quota exceeded", Rejected),
        (ALICE, "450 4.2.1 This user is receiving mail over the rate limit", Rejected),
        ("MAIL", "451 4.3.0 Try again", Rejected),
        ("DATA", "451 4.3.0 Try again", Rejected),
        ("MAIL", "550 5.7.1 Not you", Problem),
        (ALICE, "553 5.7.1 Sender address rejected: not owned by user", Problem),
        (ALICE, "554 5.7.1 Relay access denied", Problem),
        ("DATA", "554 5.2.252 SendAsDenied", Problem),
        ("MAIL", "421 4.3.2 Shutting down", Unreachable),
    ],
)
def test_a_refusal_is_laid_at_the_right_door(any_provider, tmp_path, at, reply, meaning):
    (tmp_path / "password").write_text(PASSWORD)
    server = Smtp(
        host=HOST,
        port=any_provider.smtp_port,
        security="none",
        user=REFEREE,
        password_file="password",
    )
    any_provider.post.refusals[at] = reply
    with (
        closing(SmtpSender(server, tmp_path, REFEREE)) as sender,
        pytest.raises((Rejected, Problem)) as caught,
    ):
        sender.send(ALICE, bytes(letter(REFEREE)))
    assert type(caught.value) is meaning
    assert reply in str(caught.value)
