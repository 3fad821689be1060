"""The environment that cron gives a job, which is not the operator's own."""

import os
import re
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager

_SETTING = re.compile(r"""(?m)^[ \t]*(\w+)[ \t]*=[ \t]*(["']?)(.*?)\2[ \t]*$""")


def _crontab() -> str:
    try:
        return os.fsdecode(subprocess.run(["crontab", "-l"], capture_output=True).stdout)
    except OSError:
        return ""


@contextmanager
def as_cron() -> Iterator[None]:
    own = dict(os.environ)
    bare: dict[str, str] = {name: own[name] for name in ("HOME", "LOGNAME") if name in own}
    bare |= {"PATH": "/usr/bin:/bin", "SHELL": "/bin/sh"}
    bare |= {name: value for name, _, value in _SETTING.findall(_crontab())}
    os.environ.clear()
    os.environ.update(bare)
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(own)
