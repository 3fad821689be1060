"""Fuzz the parsers with atheris: python -m tools.fuzz SECONDS [PARSER]. Crashes go to .fuzz/."""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from random import Random

import atheris

ROOT = Path(__file__).parent.parent
sys.path.append(str(ROOT / "tests" / "plugin"))

with atheris.instrument_imports(include=["engine", "pbem"]):
    # These load every game, so all are instrumented.
    from tests.properties.forgery import mutated
    from tests.properties.parsers import PARSERS


def mutate_save(data, most, seed):
    """Changed bytes seldom leave valid JSON, so half of the changes are to values instead."""
    if seed % 2:
        with suppress(ValueError, IndexError, RecursionError):
            return mutated(data, Random(seed))[:most]
    return atheris.Mutate(data, most)


def fuzz(seconds, name):
    check, examples = PARSERS[name]
    corpus = ROOT / ".fuzz" / name
    corpus.mkdir(parents=True, exist_ok=True)
    (corpus.parent / ".gitignore").write_text("*\n")
    for number, example in enumerate(examples()):
        (corpus / f"example-{number}").write_bytes(example)
    flags = [f"-max_total_time={seconds}", "-timeout=20", "-seed=1", "-print_final_stats=1"]
    flags += [f"-artifact_prefix={corpus}-", "-verbosity=0", str(corpus)]
    mutator = {"custom_mutator": mutate_save} if name == "save" else {}
    print(f"Fuzzing the {name} parser for {seconds} s", flush=True)
    atheris.Setup([sys.argv[0], *flags], check, **mutator)
    atheris.Fuzz()


def main(seconds, name=None):
    if name:
        fuzz(seconds, name)
    else:
        # atheris ends the process when it is done, so each parser needs its own.
        for each in PARSERS:
            if code := subprocess.call([sys.executable, "-m", "tools.fuzz", seconds, each]):
                sys.exit(code)


if __name__ == "__main__":
    main(*sys.argv[1:])
