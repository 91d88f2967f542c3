"""Spots on the map that belong to a group of documents."""

import numpy as np

from textscape.numerics.arrays import Floats


def densest_spot(xy: Floats) -> tuple[float, float]:
    """Where a group's name belongs, by mean shift from its median. A mean could lie outside it."""
    xy = xy[:: len(xy) // 2000 + 1]
    spot = np.median(xy, axis=0)
    for _ in range(4):
        distances = ((xy - spot) ** 2).sum(axis=1)
        nearness = 1 / (1 + distances / (np.median(distances) + 1e-9)) ** 2
        spot = nearness @ xy / nearness.sum()
    return float(spot[0]), float(spot[1])


def no_text_spot(landmarks: Floats) -> Floats:
    """Where documents without text go: beside the map, clear of all others."""
    low, high = landmarks.min(axis=0), landmarks.max(axis=0)
    return np.array([high[0] + 0.08, low[1]], np.float32)
