"""The command for playing on this machine."""

import secrets
import threading
import webbrowser
from contextlib import ExitStack
from pathlib import Path

import click

from pbem.cli.console import PATH, option_pairs, pairs, say, sheet_pairs
from pbem.library import load_scenario
from pbem.local.game import LocalGame, game_name, set_up
from pbem.local.gamefile import hold, hold_new
from pbem.local.screen import Screen
from pbem.record.secret import Secret


@click.command()
@click.argument("source", metavar="SCENARIO-OR-SAVE")
@click.option("--bot", "bots", multiple=True, metavar="SEAT=NAME", callback=pairs)
@option_pairs
@sheet_pairs
@click.option("-o", "--output", metavar="FILE", type=PATH)
@click.option("--port", default=0, type=click.IntRange(0, 65535), help="Default: any that is free.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def play(
    source: str,
    bots: dict[str, str],
    options: dict[str, str],
    sheets: dict[str, Path],
    output: Path | None,
    port: int,
    no_browser: bool,
) -> None:
    """Play in a browser, at one table or solo."""
    from pbem.web.hotseat import HotSeat, Solo
    from pbem.web.launch import Launch
    from pbem.web.server import listen

    with ExitStack() as stack:
        listener = stack.enter_context(listen(port))
        if source.endswith(".pbem"):
            game = LocalGame.resume(stack.enter_context(hold(Path(source))))
        else:
            scenario = load_scenario(source, sheets)
            scribe = set_up(scenario, bots, options, Secret(secrets.token_bytes(32)))
            file = stack.enter_context(hold_new(output, game_name(scenario)))
            game = LocalGame.begin(scribe, file)
        screen = Screen(game)
        launch = Launch((Solo if screen.solo else HotSeat)(screen), listener)
        say(launch.url)
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[launch.url], daemon=True).start()
        launch.run()
