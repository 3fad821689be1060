#!/bin/sh
# pbem must run from an install that has no checkout beside it.
set -eu
root=$(pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

.venv/bin/python -m build --outdir "$scratch/dist" . > "$scratch/build.log" 2>&1 ||
    { cat "$scratch/build.log"; exit 1; }
cd "$scratch"
"${PYTHON:-python3}" -m venv env
for source in "$scratch"/dist/*.whl "git+file://$root"; do
    env/bin/pip install --quiet --disable-pip-version-check -c "$root/constraints.txt" "$source"
    TMPDIR=$scratch env/bin/pbem demo > demo.log
    grep "holds up" demo.log
    env/bin/pip uninstall --quiet --yes pbem
done
