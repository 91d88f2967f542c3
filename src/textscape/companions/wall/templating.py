"""The templates of pages and email. Those in HTML escape every value."""

import secrets
from datetime import datetime
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape

from textscape.companions.wall import passwords, pictures, typed


def render(template: str, /, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(values)


def _day(seconds: float) -> str:
    moment = datetime.fromtimestamp(seconds)
    return f"{moment.day} {moment:%B %Y}"


_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=select_autoescape(),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.filters["day"] = _day
_TEMPLATES.globals |= {
    "typed": typed,
    "pictures": pictures,
    "shortest_password": passwords.SHORTEST,
    "new_key": secrets.token_hex,
}
