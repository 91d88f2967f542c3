"""XOR and the double pole. Each scores the first network of a `Networks`.

They call `fire` from another file, which Numba's cache does not watch: touch this one after editing
that. A call from Python for each step would take longer than the step.
"""

import math

import numpy as np

from textscape.companions.nero.neat.genome import Floats
from textscape.companions.nero.neat.networks import Plans, fire
from textscape.numerics.kernel import kernel

# Cart position and speed, then each pole's angle and its rate, in metres, radians and seconds.
State = tuple[float, float, float, float, float, float]

TRACK = 2.4
FALLEN = math.radians(36)
_FORCE = 10.0
_STEP = 0.01
_GRAVITY = 9.8
_HINGE_FRICTION = 0.000002
_CART_MASS = 1.0


@kernel
def xor(plans: Plans, weights: Floats, values: Floats) -> tuple[float, bool]:
    """The summed squared error, and whether all four outputs round correctly.

    Memory is cleared before each case, so their order gives nothing away.
    """
    error, solved = 0.0, True
    for case in range(4):
        a, b = case & 1, case >> 1
        values[0, :] = 0
        values[0, 0], values[0, 1], values[0, 2] = 1, a, b
        fire(plans, weights, values, 0)
        miss = abs((values[0, 3] + 1) / 2 - (a ^ b))
        error += miss * miss
        solved &= miss < 0.5
    return error, solved


@kernel
def balance(
    plans: Plans, weights: Floats, values: Floats, state: State, steps: int, velocities: bool
) -> tuple[int, float]:
    """The steps of 0.02 s survived, and how much the cart and long pole moved in the last 100."""
    values[0, :] = 0
    values[0, 0] = 1
    output = 7 if velocities else 4
    motion = np.zeros(100)
    for step in range(steps):
        x, speed, long, long_rate, short, short_rate = state
        values[0, 1], values[0, 2], values[0, 3] = x / 4.8, long / 0.52, short / 0.52
        if velocities:
            values[0, 4], values[0, 5], values[0, 6] = speed / 2, long_rate / 2, short_rate / 2
        fire(plans, weights, values, 0)
        force = _FORCE * values[0, output]
        state = _runge_kutta(_runge_kutta(state, force), force)
        if not (abs(state[0]) <= TRACK and abs(state[2]) <= FALLEN and abs(state[4]) <= FALLEN):
            return step, motion.sum()
        motion[step % 100] = abs(state[0]) + abs(state[1]) + abs(state[2]) + abs(state[3])
    return steps, motion.sum()


@kernel
def _runge_kutta(state: State, force: float) -> State:
    a = _rates(state, force)
    b = _rates(_moved(state, a, _STEP / 2), force)
    c = _rates(_moved(state, b, _STEP / 2), force)
    d = _rates(_moved(state, c, _STEP), force)
    return _moved(state, _moved(_moved(a, d, 1.0), _moved(b, c, 1.0), 2.0), _STEP / 6)


@kernel
def _moved(s: State, rates: State, time: float) -> State:
    return (
        s[0] + rates[0] * time,
        s[1] + rates[1] * time,
        s[2] + rates[2] * time,
        s[3] + rates[3] * time,
        s[4] + rates[4] * time,
        s[5] + rates[5] * time,
    )


@kernel
def _rates(state: State, force: float) -> State:
    """Wieland's equations (1991)."""
    force1, mass1, turn1, lever1 = _pole(state[2], state[3], 0.5, 0.1)
    force2, mass2, turn2, lever2 = _pole(state[4], state[5], 0.05, 0.01)
    push = (force + force1 + force2) / (_CART_MASS + mass1 + mass2)
    return state[1], push, state[3], turn1 - lever1 * push, state[5], turn2 - lever2 * push


@kernel
def _pole(angle: float, rate: float, half: float, mass: float) -> tuple[float, float, float, float]:
    """Its effective force and mass, and the two terms of its angular acceleration."""
    sin, cos = _sin_cos(angle)
    torque = _HINGE_FRICTION * rate * (1 / (mass * half)) - _GRAVITY * sin
    force = mass * half * rate * rate * sin + 0.75 * mass * cos * torque
    return force, mass * (1 - 0.75 * cos * cos), -0.75 / half * torque, 0.75 / half * cos


@kernel
def _sin_cos(x: float) -> tuple[float, float]:
    """Taylor series, right to 1e-13 for a pole that has not fallen, and with no call to libm."""
    x2 = x * x
    x4 = x2 * x2
    sin = 1 - x2 / 6 + x4 * (1 / 120 - x2 / 5040)
    cos = 1 - x2 / 2 + x4 * (1 / 24 - x2 / 720)
    sin += x4 * x4 * (1 / 362880 - x2 / 39916800 + x4 / 6227020800)
    cos += x4 * x4 * (1 / 40320 - x2 / 3628800 + x4 / 479001600)
    return x * sin, cos
