"""The HTTP API. Every module here has a `router`, and may have `facts` and `PARTS`.

Handlers are not async, so FastAPI runs them on threads and a slow one blocks no other.
"""

import pkgutil
from importlib import import_module
from types import ModuleType
from typing import Any

from textscape.collection import Collection
from textscape.server.selection import Part


def modules() -> list[ModuleType]:
    return [import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__)]


def parts() -> dict[str, Part]:
    """The views' own kinds of filter."""
    return {kind: it for module in modules() for kind, it in getattr(module, "PARTS", {}).items()}


def facts(collection: Collection) -> dict[str, Any]:
    """What the modules tell the page before it draws."""
    told = [module.facts(collection) for module in modules() if hasattr(module, "facts")]
    return {name: fact for each in told for name, fact in each.items()}
