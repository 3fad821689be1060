"""A referee's home: the folder with its configuration, key, store and saves."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from pbem import files
from pbem.errors import Problem
from pbem.home.config import parse_address, read_config
from pbem.store.database import Store
from pbem.transport.maildir import make_maildir, set_up_maildir

if TYPE_CHECKING:
    from pbem.record.keys import PrivateKey

CONFIG = "pbem.toml"
KEY = "referee.key"
STORE = "referee.sqlite"


class Home:
    def __init__(self, path: Path) -> None:
        if not (path / CONFIG).is_file():
            raise Problem(
                f"{path} is not a referee's home, having no {CONFIG}; name one with --home or "
                "PBEM_HOME, or make one with 'pbem init'"
            )
        if not (path / STORE).is_file():
            raise Problem(f"{path / STORE} is missing; put it back from a backup")
        self.path = path
        self.mail_in = path / "mail" / "in"
        self.mail_out = path / "mail" / "out"
        self.saves = path / "saves"
        self.config = read_config(path / CONFIG)
        self.store = Store(path / STORE)

    @classmethod
    def create(cls, path: Path, address: str, config: str = "") -> Self:
        """`config` is the text of pbem.toml. By default, mail goes through Maildirs."""
        from pbem.home.providers import starter_config
        from pbem.record.keys import write_new_key

        config = config or starter_config(parse_address(address))
        for name in (CONFIG, KEY, STORE):
            if (path / name).exists():
                raise Problem(f"{path} already has a {name}; a home is never overwritten")
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_new_key(path / KEY)
        Store(path / STORE).close()
        files.write(path / CONFIG, config.encode())
        home = cls(path)
        for folder in (home.saves, path / "mail"):
            folder.mkdir(mode=0o700, exist_ok=True)
        set_up_maildir(home.mail_in, home.store.marks)
        make_maildir(home.mail_out)
        return home

    @cached_property
    def key(self) -> "PrivateKey":
        from pbem.record.keys import read_private_key

        return read_private_key(self.path / KEY)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.store.close()
