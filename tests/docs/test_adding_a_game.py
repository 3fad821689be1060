"""The example game is what the recipe says. `make check-install` really installs and plays it."""

import ast
import sys
import tomllib
from importlib.metadata import distribution

import engine
from tests.support.manual import ROOT, blocks

PLUGIN = ROOT / "tests" / "plugin"


def test_it_imports_only_the_standard_library_and_what_engine_offers():
    for node in ast.walk(ast.parse((PLUGIN / "auction" / "__init__.py").read_text())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            names, module = {alias.name for alias in node.names}, getattr(node, "module", None)
            if module == "engine":
                assert names <= set(engine.__all__)
            else:
                assert ({module} if module else names) <= sys.stdlib_module_names


def test_the_recipe_the_package_and_the_tests_register_it_alike():
    (shown,) = blocks((ROOT / "docs" / "adding-a-game.md").read_text("utf-8"), "toml")
    real = (PLUGIN / "pyproject.toml").read_text()
    # The .dist-info folder beside it stands in for an install while the tests run.
    found = {point.name: point.value for point in distribution("auction").entry_points}
    for text in (shown, real):
        assert tomllib.loads(text)["project"]["entry-points"] == {"pbem.games": found}
