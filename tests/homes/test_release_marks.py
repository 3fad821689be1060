"""The first release noted the set-up under the account's name, and not under the home's."""

import sqlite3
from contextlib import closing

from pbem.store.database import Store
from pbem.store.schema import MIGRATIONS
from pbem.transport.base import SET_UP


def test_an_old_home_dates_from_its_first_contact_with_any_mailbox(tmp_path):
    marks = {
        "imap ref new.test": "1800000000",
        "imap ref old.test": "1700000000",
        "imap ref old.test INBOX": '{"validity": 1, "old": 3, "read": 9, "rebuilt": 0}',
    }
    with closing(sqlite3.connect(tmp_path / "store")) as db, db:
        db.executescript(MIGRATIONS[0] + "PRAGMA user_version = 1")
        db.executemany("INSERT INTO marks VALUES (?, ?)", marks.items())
    with closing(Store(tmp_path / "store")) as store:
        assert store.marks.get(SET_UP) == 1700000000
