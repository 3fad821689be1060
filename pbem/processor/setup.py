"""Making a new home."""

from pathlib import Path

from pbem import files
from pbem.errors import Problem
from pbem.home.config import parse_address
from pbem.home.paths import CONFIG, KEY, STORE, Home
from pbem.home.providers import starter_config
from pbem.record.signing.keys import write_new_key
from pbem.store.database import Store
from pbem.transport.maildir import make_maildir, set_up_maildir


def create_home(path: Path, address: str, config: str = "") -> Home:
    """`config` is the text of pbem.toml. By default, mail goes through Maildirs."""
    config = config or starter_config(parse_address(address))
    for name in (CONFIG, KEY, STORE):
        if (path / name).exists():
            raise Problem(f"{path} already has a {name}; a home is never overwritten")
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_new_key(path / KEY)
    with Store(path / STORE) as store:
        files.write(path / CONFIG, config.encode())
        home = Home(path)
        for folder in (home.saves, path / "mail"):
            folder.mkdir(mode=0o700, exist_ok=True)
        set_up_maildir(home.mail_in, store.marks)
    make_maildir(home.mail_out)
    return home
