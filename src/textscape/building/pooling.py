"""How a sentence encoder makes one vector of its tokens', by its sentence-transformers settings."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from textscape.numerics.arrays import Floats, unit_rows
from textscape.store.arrays import decode

# Each takes the tokens' vectors and their positions from 1. Several are joined in this order.
_MODES: dict[str, Callable[[Floats, Floats], Floats]] = {
    "cls": lambda states, _: states[0],
    "max": lambda states, _: states.max(axis=0),
    "mean": lambda states, _: states.mean(axis=0),
    "mean_sqrt_len_tokens": lambda states, _: states.sum(axis=0) / len(states) ** 0.5,
    "weightedmean": lambda states, positions: positions @ states / positions.sum(),
    "lasttoken": lambda states, _: states[-1],
}
_ACTIVATIONS: dict[str, Callable[[Floats], Floats]] = {
    "Identity": np.positive,
    "Tanh": np.tanh,
    "ReLU": lambda vector: np.maximum(vector, 0),
}


class Pooling:
    """The modules that follow the transformer, which an export to ONNX leaves out."""

    def __init__(self, folder: Path) -> None:
        """Raises ValueError for a module that it cannot follow."""
        listed = settings(folder / "modules.json") or [{"type": "Pooling", "path": "1_Pooling"}]
        self._modes, self._with_prompt = [_MODES["mean"]], True
        self._steps: list[Callable[[Floats], Floats]] = []
        for module in listed:
            kind, own = module["type"].rpartition(".")[2], folder / module["path"]
            if kind == "Pooling":
                config = settings(own / "config.json")
                self._modes = [_known(_MODES, mode, "pooling mode") for mode in _modes(config)]
                self._with_prompt = config.get("include_prompt", True)
            elif kind == "Dense":
                self._steps.append(_dense(own))
            elif kind == "Normalize":
                self._steps.append(lambda vector: unit_rows(vector[None])[0])
            elif kind != "Transformer":
                raise ValueError(f"its {kind} module is not supported")

    def __call__(self, states: Floats, prompt: int) -> Floats:
        """`prompt` is how many of the first tokens belong to one."""
        first = 0 if self._with_prompt else prompt
        positions = np.arange(first, len(states), dtype=np.float32) + 1
        vector = np.concatenate([mode(states[first:], positions) for mode in self._modes])
        for step in self._steps:
            vector = step(vector)
        return vector


def settings(file: Path) -> Any:
    return json.loads(file.read_bytes()) if file.is_file() else {}


def _modes(config: dict[str, Any]) -> list[str]:
    """Older models have a flag for each mode, such as `pooling_mode_cls_token`."""
    if named := config.get("pooling_mode"):
        return [named] if isinstance(named, str) else named
    flags = [f"pooling_mode_{{}}{end}" for end in ("", "_token", "_tokens")]
    return [mode for mode in _MODES if any(config.get(it.format(mode)) for it in flags)] or ["mean"]


def _dense(folder: Path) -> Callable[[Floats], Floats]:
    name = settings(folder / "config.json").get("activation_function", "Tanh").rpartition(".")[2]
    activation = _known(_ACTIVATIONS, name, "activation")
    with (folder / "model.safetensors").open("rb") as file:
        arrays = decode(file)
    return lambda vector: activation(
        arrays["linear.weight"] @ vector + arrays.get("linear.bias", 0)
    )


def _known(choices: dict[str, Any], name: str, what: str) -> Any:
    if name not in choices:
        raise ValueError(f'its {what} "{name}" is not one of {", ".join(choices)}')
    return choices[name]
