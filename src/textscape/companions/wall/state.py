"""One wall: its folder, its settings and what it holds in memory."""

from os import PathLike
from pathlib import Path
from typing import Self
from urllib.parse import urlsplit

from textscape.companions.wall import members, tickets, typed
from textscape.companions.wall.database import FILE, Database
from textscape.companions.wall.live import Bell, Seen
from textscape.companions.wall.members import Member
from textscape.companions.wall.openverse import Openverse
from textscape.companions.wall.posts import Posts
from textscape.companions.wall.settings import LOOPBACK, Settings, origin
from textscape.errors import TextscapeError


class Wall:
    """Opens the wall in a folder, or makes one there that only this user can read."""

    def __init__(self, data: str | PathLike[str], settings: Settings | None = None) -> None:
        self.folder = Path(data)
        self.settings = settings or Settings()
        address = self.settings.public_url and origin(self.settings.public_url)
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not (self.folder / FILE).exists():
                (self.folder / FILE).touch(0o600)
            self.database = Database(self.folder / FILE)
            self.posts = Posts(self.database, self.folder)
        except OSError as error:
            raise TextscapeError(
                f"Could not keep a wall in {data}: {error.strerror}. Give --data another folder."
            ) from error
        self.bell, self.seen = Bell(), Seen(self.database)
        self.openverse = Openverse(self.settings.openverse) if self.settings.openverse else None
        stored = self.database.row("SELECT value FROM facts WHERE name = 'address'")
        # Links start with this. A request's Host header, which anyone can set, never enters one.
        self.address: str = stored[0] if stored else ""
        if address:
            self.move_to(address)

    @classmethod
    def existing(cls, data: str | PathLike[str]) -> Self:
        if not (Path(data) / FILE).is_file():
            raise TextscapeError(
                f"{data} holds no wall. Give --data the folder that `textscape wall serve` uses."
            )
        return cls(data, Settings(openverse=None))

    @property
    def is_local(self) -> bool:
        """Whether the public address works only on this computer."""
        return urlsplit(self.address).hostname in LOOPBACK

    def move_to(self, address: str) -> None:
        """Set the public address, and remember it for commands that print a link."""
        self.address = origin(address)
        self.database.write("REPLACE INTO facts VALUES ('address', ?)", self.address)

    def group_link(self) -> str:
        """A link that starts one group, within a week."""
        return f"{self.address}/start/{tickets.issue(self.database, 'group', 7 * tickets.DAY)}"

    def password_link(self, member: Member, seconds: float = tickets.DAY) -> str:
        """A link at which a person chooses a password, once."""
        secret = tickets.issue(self.database, "password", seconds, member.id)
        return f"{self.address}/password/{secret}"

    def member(self, name: str, group: str | None = None) -> Member:
        condition = "m.folded = ?1 AND ?2 IN (g.folded, '')"
        found = members.where(self.database, condition, *map(typed.folded, (name, group or "")))
        if len(found) != 1:
            everyone = found or members.where(self.database, "TRUE")
            known = ", ".join(f"{member.name} ({member.group})" for member in everyone)
            problem = "Several people are" if found else "Nobody is"
            raise TextscapeError(
                f'{problem} called "{name}". The wall has {known or "nobody yet"}. '
                "Give a name, and its group with --group."
            )
        return found[0]

    def close(self) -> None:
        self.seen.save()
        self.database.close()
        if self.openverse:
            self.openverse.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
