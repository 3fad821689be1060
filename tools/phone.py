"""Play by mail as on a phone: each answer is saved as screenshots, 390 pixels wide.

    python -m tools.phone FOLDER new SCENARIO SEAT [--dark]   # against the computer
    python -m tools.phone FOLDER reply "M1 move 6 4; over watch"
    python -m tools.phone FOLDER tap "Edit a suggested turn"   # prints the reply that a link opens

A screenshot holds up to four screens side by side.
"""

import io
import mailbox
import re
import shutil
from base64 import b64encode
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import make_msgid
from html import unescape
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import click
from click.testing import CliRunner
from PIL import Image
from playwright.sync_api import sync_playwright

from pbem.catalog.scenarios import load_scenario
from pbem.cli import main as pbem

PLAYER, REFEREE = "ann@example.org", "referee@example.org"
WIDTH, HEIGHT, SCREENS = 390, 844, 4


def _pbem(folder: Path, *words: str) -> None:
    result = CliRunner().invoke(pbem, ["--home", str(folder / "home"), *words])
    if result.exit_code:
        raise click.ClickException(result.output or repr(result.exception))


def _latest(folder: Path) -> EmailMessage:
    return message_from_bytes(max(folder.glob("*.eml")).read_bytes(), policy=policy.default)


def as_page(mail: EmailMessage) -> str:
    """Its HTML, with the pictures in it."""
    html = mail.get_body(("html",)).get_content()
    for part in (part for part in mail.walk() if part["Content-ID"]):
        data = f"data:{part.get_content_type()};base64,{b64encode(part.get_content()).decode()}"
        html = html.replace(f"cid:{part['Content-ID'].strip('<>')}", data)
    return html


def _photograph(mail: EmailMessage, stem: Path, dark: bool) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        screen = {"width": WIDTH, "height": HEIGHT}
        page = browser.new_page(viewport=screen, color_scheme="dark" if dark else "light")
        page.set_content(as_page(mail))
        whole = Image.open(io.BytesIO(page.screenshot(full_page=True)))
        words = len(page.inner_text("body").split())
    print(f"{mail['Subject']}: {whole.height} pixels, {words} words")
    tops = range(0, whole.height, HEIGHT)
    for first in range(0, len(tops), SCREENS):
        shown = tops[first : first + SCREENS]
        sheet = Image.new("RGB", ((WIDTH + 10) * len(shown), HEIGHT), "grey")
        for place, top in enumerate(shown):
            screen = whole.crop((0, top, WIDTH, min(top + HEIGHT, whole.height)))
            sheet.paste(screen, ((WIDTH + 10) * place, 0))
        sheet.save(path := f"{stem}-{first // SCREENS + 1}.png")
        print(f"  {path}")


def _run(folder: Path) -> None:
    _pbem(folder, "run")
    outbox = mailbox.Maildir(folder / "home" / "mail" / "out")
    for key in sorted(outbox.keys()):
        stem = folder / f"{len([*folder.glob('*.eml')]) + 1:03}"
        stem.with_suffix(".eml").write_bytes(outbox.get_bytes(key))
        outbox.remove(key)
        _photograph(_latest(folder), stem, (folder / "dark").exists())


@click.group()
@click.argument("folder", type=Path)
@click.pass_context
def main(context: click.Context, folder: Path) -> None:
    context.obj = folder


@main.command()
@click.argument("scenario")
@click.argument("seat")
@click.option("--dark", is_flag=True)
@click.pass_obj
def new(folder: Path, scenario: str, seat: str, dark: bool) -> None:
    _pbem(folder, "init", str(folder / "home"), "--address", REFEREE)
    _pbem(folder, "player", "add", PLAYER)
    if dark:
        (folder / "dark").touch()
    holders = dict.fromkeys(load_scenario(scenario).seats, "bot:tactical") | {seat: PLAYER}
    _pbem(folder, "new", scenario, "--id", "game", *(f"--seat={s}={h}" for s, h in holders.items()))
    _run(folder)


@main.command()
@click.argument("text")
@click.pass_obj
def reply(folder: Path, text: str) -> None:
    latest, mail = _latest(folder), EmailMessage()
    mail["From"], mail["To"], mail["Subject"] = PLAYER, REFEREE, f"Re: {latest['Subject']}"
    mail["Message-ID"] = make_msgid(domain="example.org")
    quoted = re.sub("(?m)^", "> ", latest.get_body(("plain",)).get_content())
    mail.set_content(f"{text}\n\nSent from my phone\n\nOn Monday, {REFEREE} wrote:\n{quoted}")
    mailbox.Maildir(folder / "home" / "mail" / "in").add(mail)
    _run(folder)


@main.command()
@click.argument("words")
@click.pass_obj
def tap(folder: Path, words: str) -> None:
    links = re.findall(r'<a [^>]*href="(mailto:[^"]*)"[^>]*>(.*?)</a>', as_page(_latest(folder)))
    for target, label in links:
        if unescape(re.sub("<[^>]*>", "", label)).lower() == words.lower():
            return print(*parse_qs(urlsplit(unescape(target)).query).get("body", []))
    raise click.ClickException("the latest mail has no such link")


if __name__ == "__main__":
    main()
