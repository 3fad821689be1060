"""Only the commit that asks for it goes unsynced."""

from contextlib import suppress

import pytest

from pbem.store.database import Store

NORMAL, FULL = 1, 2


def level(store):
    return store._db.execute("PRAGMA synchronous").fetchone()[0]


@pytest.mark.parametrize("fails", [False, True])
def test_writes_are_synced_again_after_an_unsynced_transaction(tmp_path, fails):
    with Store(tmp_path / "store") as store:
        with suppress(KeyError), store.transaction(synced=False):
            store.marks.set("mark", level(store))
            if fails:
                raise KeyError
        assert store.marks.get("mark") == (None if fails else NORMAL)
        assert level(store) == FULL
        with store.transaction():
            assert level(store) == FULL
