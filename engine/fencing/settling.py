"""Finding where repeated sweeps come to rest, in far fewer of them (Anderson acceleration)."""

from collections.abc import Callable

import numpy as np

from swordmaster.engine.fencing.sweeps import Array

MAX_SWEEPS = 3_000
PRECISION = 1e-9
_MEMORY = 12
_HURRIED_SWEEPS = 400  # extrapolating may circle; plain sweeps cannot


def settle(sweep: Callable[[], float], layers: Array) -> bool:
    """Sweep until the values in `layers` change no more. False if the limit comes first."""
    results, changes = np.zeros((2, _MEMORY, layers.size))
    products = np.zeros((_MEMORY, _MEMORY))
    for number in range(_HURRIED_SWEEPS):
        before = layers.flatten()
        if sweep() < PRECISION:
            return True
        slot, known = number % _MEMORY, min(number + 1, _MEMORY)
        results[slot] = layers.ravel()
        changes[slot] = results[slot] - before
        products[slot] = products[:, slot] = changes @ changes[slot]
        # Go on from the blend of recent results whose changes cancel best.
        square = products[:known, :known]
        blend = np.linalg.solve(square + np.diag(square.diagonal()) * 1e-10, np.ones(known))
        layers[:] = ((blend / blend.sum()) @ results[:known]).reshape(layers.shape).clip(-1, 1)
    return any(sweep() < PRECISION for _ in range(MAX_SWEEPS - _HURRIED_SWEEPS))
