"""A run that kills itself in a chosen step of the referee, and says where it died."""

import inspect
import os
import signal
from random import Random
from typing import NamedTuple

from pbem.processor.accept.mail import accept_mail
from pbem.processor.notify import notify
from pbem.processor.resolve import resolve
from pbem.processor.saves import write_saves
from pbem.processor.send import send_outbox
from pbem.processor.thinking import think
from tests.faults.runs import Run, hook_calls

_STEP_OF = {
    accept_mail.__code__: "accept",
    resolve.__code__: "resolve",
    think.__code__: "think",
    notify.__code__: "notify",
    write_saves.__code__: "save",
    send_outbox.__code__: "send",
}
STEPS = (*_STEP_OF.values(), "other")


class Place(NamedTuple):
    step: str
    in_transaction: bool


PLACES = [Place(step, inside) for step in STEPS for inside in (True, False)]


def _current_step():
    frame = inspect.currentframe()
    while frame and frame.f_code not in _STEP_OF:
        frame = frame.f_back
    return _STEP_OF[frame.f_code] if frame else "other"


def kill_run(home, now, aim, chance=1, delay=0, seed=0):
    """Each hooked call at the place `aim` has this chance to end the run, `delay` seconds later.

    Returns the place where the run died, which a delay may have moved, or None if it lived.
    """
    generator = Random(seed)

    def prepare():
        def here():
            return Place(_current_step(), in_transaction())

        def die(*_):
            print(PLACES.index(here()))
            os.kill(os.getpid(), signal.SIGKILL)

        def before(call):
            nonlocal aim
            if here() == aim and generator.random() < chance:
                aim = None
                if delay:
                    signal.setitimer(signal.ITIMER_REAL, delay)
                else:
                    die()

        in_transaction = hook_calls(before)
        signal.signal(signal.SIGALRM, die)

    code, output = ended = Run(home, now, prepare).wait()
    if ended == (0, ""):
        return None
    assert code == -signal.SIGKILL, ended
    return PLACES[int(output)]
