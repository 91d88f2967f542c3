"""Football ratings and forecasts. Each function is the command of the same name."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from textscape.companions.scorerank.options import Votes

if TYPE_CHECKING:
    from textscape.companions.scorerank.commands import backtest, predict, report, table

__all__ = ["Votes", "backtest", "predict", "report", "table"]


def __getattr__(name: str) -> Any:
    """The command line reads `Votes` for its help, which must not wait for Polars."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.commands"), name)
