"""The plain values that fencing cards are made from."""

from typing import NamedTuple


class Numbers(NamedTuple):
    hitpoints: int
    guard: int
    max_guard: int
    actions: int
    corps_actions: int
    attack: float
    quick: float
    hold: float
    escape: float
    reverse: float
    attack_damage: str
    quick_damage: str
    riposte_damage: str
    recovery: str
    riposte: bool
    corps: bool
    author: str
    guide: tuple[str, ...]


class Chance(NamedTuple):
    roundel: tuple[str, str]
    text: str
    brief: str


def as_roll(chance: float) -> Chance:
    """A d20 where that is exact; else a d100, with the nearest d20 for those who have none."""
    percent = round(chance * 100, 6)
    stated = f"{percent:.4g}%"
    if percent in (0, 100):
        return Chance((stated, "no roll"), f"Always {'succeeds' if percent else 'fails'}.", stated)
    twenty, hundred = (min(max(round(chance * sides), 1), sides - 1) for sides in (20, 100))
    if percent % 5 == 0:
        text = f"{stated}:|roll {twenty} or less on a d20."
        return Chance((f"≤{twenty}", "d20"), text, f"d20 ≤ {twenty}")
    rounded = "" if percent == hundred else ", rounded"
    text = f"{stated}{rounded}:|roll {hundred} or less on a d100 (nearest d20: {twenty} or less)."
    return Chance((f"≤{hundred}", "d100"), text, f"d100 ≤ {hundred}")
