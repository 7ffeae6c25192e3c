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
