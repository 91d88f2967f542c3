"""Salt and Pepper: a private family wall for people who are new to the internet."""

from textscape.errors import missing_extra

try:
    from textscape.companions.wall.backups import backup
    from textscape.companions.wall.hosting import serve
    from textscape.companions.wall.pages.app import create_app
    from textscape.companions.wall.settings import Settings, Smtp
    from textscape.companions.wall.state import Wall
except ModuleNotFoundError as error:
    raise missing_extra("The wall", "wall") from error

__all__ = ["Settings", "Smtp", "Wall", "backup", "create_app", "serve"]
