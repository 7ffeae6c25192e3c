"""How narrow an interval is wanted, and how many duels that takes."""

import math

from swordmaster.engine.summary import Z_95, wilson
from swordmaster.files.errors import InputError, quoted

NARROWEST, WIDEST = 0.00001, 0.5
_PLAINLY_A_SHARE = 0.01  # as a percentage, this would ask for a hundred million duels


def read_error(given: str | float | None) -> float | None:
    """The half-width that "0.2%" or 0.002 asks for, as a share."""
    if given is None:
        return None
    text = str(given).strip()
    try:
        number = float(text.removesuffix("%"))
    except ValueError:
        raise InputError(f"the error is {quoted(given)}; write a percentage, as in 0.2%") from None
    if not text.endswith("%") and _PLAINLY_A_SHARE < number < math.inf:
        fix = f"{number:g}% or {100 * number:g}%" if number <= WIDEST else f"{number:g}%"
        raise InputError(f"an error of {number:g} has no % sign, so it is unclear; write {fix}")
    share = number / 100 if text.endswith("%") else number
    if not NARROWEST <= share <= WIDEST:
        raise InputError(
            f"cannot aim at an error of {quoted(given)}; "
            f"choose from {NARROWEST:.3%} to {WIDEST:.0%}"
        )
    return share


def error_of(wins: tuple[int, int], matches: int) -> float:
    """Half the width of the wider of the two fighters' intervals. Only draws make them differ."""
    return max((high - low) / 2 for low, high in (wilson(each, matches) for each in wins))


def duels_needed(wins: tuple[int, int], matches: int, error: float) -> int:
    """About how many duels in all will bring the error down to this, if the rates hold."""
    rates = ((each + Z_95**2 / 2) / (matches + Z_95**2) for each in wins)
    return max(duels_for(error, rate) for rate in rates)


def duels_for(error: float, rate: float = 0.5) -> int:
    """Enough duels to reach this error at a win rate. An even fight takes the most."""
    return math.ceil(rate * (1 - rate) * (Z_95 / error) ** 2)
