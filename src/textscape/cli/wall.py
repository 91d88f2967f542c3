"""`textscape wall`: hosting Salt and Pepper."""

import os
from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import App, Parameter

from textscape.cli.options import Json
from textscape.cli.terminal import print_json, say
from textscape.errors import TextscapeError, counted

app = App(name="wall", help="Salt and Pepper, a private wall for a family.")

Data = Annotated[Path, Parameter(help="The folder that holds the wall.")]
Flag = Annotated[bool, Parameter(show_default=False)]


@app.command(sort_key=0)
def serve(
    *,
    data: Data,
    port: int = 8390,
    host: str = "127.0.0.1",
    public_url: str | None = None,
    open_sign_up: Flag = False,
    no_picture_search: Flag = False,
    openverse_url: str | None = None,
    smtp_host: str | None = None,
    smtp_port: int | None = None,
    smtp_from: str | None = None,
    smtp_user: str | None = None,
    smtp_security: Literal["starttls", "tls", "none"] | None = None,
    email_hour: int = 17,
) -> None:
    """Serve a wall, and make it if it is new.

    Args:
        port: The port to listen on.
        host: The network address to listen on. 0.0.0.0 is all of them.
        public_url: The address that family opens, for printed sheets and emailed links.
        open_sign_up: Let anyone start a group, once there is a first.
        no_picture_search: Never contact Openverse.
        openverse_url: Another server with Openverse's API.
        smtp_host: A mail server. Without one, no email is sent.
        smtp_port: Its port. By default 587, or 465 with --smtp-security tls.
        smtp_from: The address that email comes from. By default, the user.
        smtp_user: Its user. The password is read from TEXTSCAPE_SMTP_PASSWORD.
        smtp_security: By default tls on port 465, none on this computer, and else starttls.
        email_hour: The daily email goes from this hour on, by this computer's clock.
    """
    from textscape.companions import wall

    smtp = None
    if smtp_host:
        password = os.environ.get("TEXTSCAPE_SMTP_PASSWORD", "")
        if smtp_user and not password:
            raise TextscapeError("--smtp-user needs a password. Set TEXTSCAPE_SMTP_PASSWORD.")
        sender = smtp_from or smtp_user or ""
        smtp_port = smtp_port or (465 if smtp_security == "tls" else 587)
        smtp = wall.Smtp(smtp_host, sender, smtp_port, smtp_user, password, smtp_security)
    elif smtp_from or smtp_user:
        raise TextscapeError("Email needs a mail server too. Give --smtp-host.")
    openverse = None if no_picture_search else openverse_url or wall.Settings.openverse
    settings = wall.Settings(public_url, smtp, email_hour, open_sign_up, openverse)
    wall.serve(data, settings, host=host, port=port, say=lambda line: print(line, flush=True))


@app.command(sort_key=1)
def backup(
    *,
    data: Data,
    output: Annotated[Path | None, Parameter(name=["-o", "--output"])] = None,
    json: Json = False,
) -> None:
    """Copy a wall into a ZIP file, even while it is being served.

    Args:
        output: The file to write. By default, one here that is named for the time.
    """
    from textscape.companions import wall

    made = wall.backup(data, output or f"wall-{datetime.now():%Y-%m-%d-%H%M%S}.zip")
    if made.missing:
        say(f"{data} lacks {counted(made.missing, 'picture')}. An older backup may have them.")
    if json:
        print_json(made._asdict())
    else:
        held = f"{counted(made.posts, 'post')} and {counted(made.pictures, 'picture')}"
        print(f"Saved {held} in {made.file}. To restore it, unzip it into an empty folder.")


@app.command(sort_key=2)
def new_group(*, data: Data, json: Json = False) -> None:
    """Print a link that starts one more group."""
    from textscape.companions.wall import Wall

    with Wall.existing(data) as wall:
        _print_link(wall.group_link(), json)


@app.command(sort_key=3)
def reset(name: str, /, *, data: Data, group: str | None = None, json: Json = False) -> None:
    """Print a link at which someone, such as a locked-out admin, chooses a new password.

    Args:
        name: The person's name.
        group: Their group, if the name is in several.
    """
    from textscape.companions.wall import Wall

    with Wall.existing(data) as wall:
        _print_link(wall.password_link(wall.member(name, group)), json)


def _print_link(link: str, json: bool) -> None:
    if json:
        print_json({"link": link})
    else:
        print(link)
