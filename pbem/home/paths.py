"""A referee's home: the folder with its configuration, key, store and saves."""

from pathlib import Path

from pbem.errors import Problem
from pbem.home.config import read_config

CONFIG = "pbem.toml"
KEY = "referee.key"
STORE = "referee.sqlite"
SAVES = "saves"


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
        self.key_file = path / KEY
        self.store_file = path / STORE
        self.saves = path / SAVES
        self.mail_in = path / "mail" / "in"
        self.mail_out = path / "mail" / "out"
        self.config = read_config(path / CONFIG)
