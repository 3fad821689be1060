"""`pbem verify` under another hash seed, in a process that is started once for many saves."""

import json
import os
import subprocess
import sys

_SERVE = """
import json, sys
from click.testing import CliRunner
from pbem.cli import main
for path in sys.stdin:
    done = CliRunner().invoke(main, ["verify", path.removesuffix("\\n"), "--json"])
    print(json.dumps([done.stdout, f"{done.output} {done.exception!r}"]), flush=True)
"""


class Verifier(subprocess.Popen):
    def __init__(self, hash_seed):
        more = {"PYTHONHASHSEED": str(hash_seed), "PYTHONPATH": os.pathsep.join(sys.path)}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        super().__init__([sys.executable, "-c", _SERVE], env=os.environ | more, text=True, **pipes)

    def verify(self, path):
        print(path, file=self.stdin, flush=True)
        printed, everything = json.loads(self.stdout.readline())
        assert printed, everything
        return json.loads(printed)
