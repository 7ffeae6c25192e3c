"""Putting a whole move together, in any order, before any of it is played.

A draft is tried on a copy of the duel, which stops as soon as a card would come to light.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from swordmaster.cards.effects import Do, Kind, Timing
from swordmaster.engine.duel.action import Action
from swordmaster.engine.duel.game import Duel, log_of
from swordmaster.engine.duel.view import View
from swordmaster.files.messages import counted, listed
from swordmaster.games.duel.dangers import damage_of, does, reach, stops, with_cause
from swordmaster.games.duel.session import PASS, shows_a_card

WAYS = ("power", "hidden")
_ORDER = (
    *("drop", Timing.BEFORE_DEFENSE, Kind.BLOCK, Kind.DODGE, Timing.WITH_BLOCK, "power-block"),
    *(Timing.BEFORE_ATTACK, Timing.WITH_ATTACK, Kind.SPECIAL_ATTACK, Kind.ATTACK),
)
_ALONE = ("pass", "exert")


@dataclass(frozen=True)
class Draft:
    chosen: tuple[Action, ...]
    """In the order of play."""
    actions: tuple[Action, ...]
    """The move to send, with any pass that closes it; none while something is missing."""
    further: tuple[Action, ...]
    """What could be added to it."""
    tempo: int
    """Its price."""
    replacing: str = ""
    """The rule for which an earlier choice had to make way."""


def is_complete(before: Duel, after: Duel) -> bool:
    return after.step != before.step or shows_a_card(before, after)


class Composer:
    """For the fighter whose decision it is."""

    def __init__(self, duel: Duel) -> None:
        self._duel, self.view = duel, duel.view()

    def kept(self, chosen: Sequence[Action]) -> Draft:
        """As much of a choice as is legal."""
        if isinstance(whole := self._draft(chosen), Draft):
            return whole
        plain = [Action(each.verb, each.card) for each in chosen]
        if isinstance(whole := self._draft(plain), Draft):
            return whole
        return self.kept(chosen[:-1])

    def added(self, chosen: Sequence[Action], new: Action) -> Draft | str:
        """With one more, which takes the place of what it cannot go with; or else why not."""
        chosen = [each for each in chosen if each.verb not in _ALONE and new.verb not in _ALONE]
        without_one = (chosen[:at] + chosen[at + 1 :] for at in reversed(range(len(chosen))))
        is_event = new.card and self.view.cards[new.card].kind is Kind.EVENT
        plain = [[Action(each.verb, each.card) for each in chosen]] * bool(is_event)
        rules: list[str] = []
        for others in chain([chosen], plain, without_one, [[]]):
            if isinstance(draft := self._draft([*others, new]), Draft):
                return replace(draft, replacing=rules[0]) if len(others) < len(chosen) else draft
            rules.append(draft)
        return draft

    def switches(self, draft: Draft) -> list[list[str]]:
        """For each chosen action, the ways that can be switched on or off."""
        return [
            [w for w in WAYS if self._can_switch(draft, at, w)] for at in range(len(draft.chosen))
        ]

    def _can_switch(self, draft: Draft, at: int, way: str) -> bool:
        action = draft.chosen[at]
        if not (action.verb == "play" and self._role(action) in _ORDER[-2:]):
            return False
        other = replace(action, **{way: not getattr(action, way)})  # type: ignore[arg-type]
        tried = self._draft([*draft.chosen[:at], other, *draft.chosen[at + 1 :]])
        return isinstance(tried, Draft) and tried.chosen.count(other) > draft.chosen.count(other)

    def _role(self, action: Action) -> object:
        return self.view.cards[action.card].role if action.card else action.verb

    def _draft(self, chosen: Sequence[Action]) -> Draft | str:
        refusals = []
        for order in self._orders(chosen):
            if isinstance(tried := self._tried(order), Draft):
                return tried
            refusals.append(tried)
        return refusals[0]

    def _orders(self, chosen: Sequence[Action]) -> Iterator[list[Action]]:
        """Only the first attack may be hidden or go with an event, so each is tried there."""

        def place(action: Action) -> tuple[int, bool]:
            role = self._role(action)
            exerts = action.power and bool(self.view.rules.exertion_cards)
            return _ORDER.index(role) if role in _ORDER and action.verb != "discard" else 0, exerts

        yield (ordered := sorted(chosen, key=place))
        basic = [at for at, each in enumerate(ordered) if self._role(each) is Kind.ATTACK]
        for at in basic[1:]:
            yield [*ordered[: basic[0]], ordered[at], *ordered[basic[0] : at], *ordered[at + 1 :]]

    def _tried(self, order: Sequence[Action]) -> Draft | str:
        trial, taken = self._duel.copy(), list[Action]()
        for asked in order:
            if taken and is_complete(self._duel, trial):
                return "nothing more fits in this move"
            action = plainest(asked, trial.legal_actions())
            if rule := trial.why_not(action):
                return (
                    with_cause(self.view, self.view.cards[action.card], rule)
                    if action.card
                    else rule
                )
            trial.apply(action)
            taken.append(action)
        news = log_of(trial)[len(log_of(self._duel)) :]
        tempo = -sum(e.amount for e in news if e.purpose in ("unleashing", "power-attack"))
        if taken and is_complete(self._duel, trial):
            return Draft((*taken,), (*taken,), (), tempo)
        further = trial.legal_actions()
        return Draft((*taken,), (*taken, PASS) if taken and PASS in further else (), further, tempo)


def plainest(asked: Action, legal: Sequence[Action]) -> Action:
    """A way that a card must be played in need not be asked for."""
    fitting = (
        each
        for each in legal
        if (each.verb, each.card) == (asked.verb, asked.card)
        and each.power >= asked.power
        and each.hidden >= asked.hidden
    )
    return min(fitting, key=lambda each: each.power + each.hidden, default=asked)


def in_words(view: View, draft: Draft) -> str:
    """What it costs and may deal, or what it still lacks."""
    verbs, cards = {each.verb for each in draft.chosen}, [e.card for e in draft.chosen if e.card]
    if view.step == "discard":
        short = view.discards_due - len(cards)
        return f"Choose {counted(short, 'card')} to discard." if short > 0 else ""
    if "exert" in verbs:
        return (
            f"Turns over {counted(view.rules.exertion_cards, 'card')}; you may play one that fits."
        )
    if not draft.chosen:
        usable = {each.card for each in view.legal_actions} & set(view.found)
        return "Nothing that you turned over can be played." * bool(
            view.history[-1].what == "turn-over" and not usable
        )
    if not draft.actions:
        return f"Choose the basic attacks that go with {view.cards[cards[0]]}."
    if "power-block" in verbs:
        cost = counted(view.rules.exertion_cards, "card")
        return f"A Power Block turns over {cost}, and blocked Power Attacks deal nothing."
    return of_defense(view, cards) if view.step == "defend" else _of_attack(view, draft)


def of_defense(view: View, cards: Sequence[str] = ()) -> str:
    """What comes of the attacks, with these cards beside those already played."""
    if does(view, Do.REVEAL, *cards):
        return "Turns the attack face up; then you defend."
    cards, told = [*view.defenses, *filter(None, [view.me.guard]), *cards], []
    for attack in view.attacks:
        stopped = [
            k for k in attack.suspects if any(stops(view, d, k, attack.event) for d in cards)
        ]
        if attack.card:
            hit, blocked = damage_of(view, attack.card, attack.power, attack.event)
            dodges = (d for d in cards if view.cards[d].kind is Kind.DODGE)
            dodged = any(stops(view, d, attack.card, attack.event) for d in dodges)
            taken = 0 if dodged or does(view, Do.ABSORB, *cards) else blocked
            met = (
                "dodges it" if dodged else "blocks it" + f" (you still take {taken})" * bool(taken)
            )
            told.append(met if stopped else f"takes a hit of {hit}")
        else:
            safe = reach(view, replace(attack, suspects=(*stopped,)))
            squares = len(reach(view, attack))
            share = f"{len(safe)} of the {counted(squares, 'square')}"
            told.append(f"covers {'every square' if len(safe) == squares else share} in reach")
    return f"This {listed(told)}."


def _of_attack(view: View, draft: Draft) -> str:
    played = [(each, view.cards[each.card]) for each in draft.chosen if each.card]
    event = next((card for _, card in played if card.timing is Timing.WITH_ATTACK), None)
    with_event = max(1, event.does(Do.ATTACKS)) if event else 0
    attacks = [(action, card) for action, card in played if card.kind is not Kind.EVENT]
    if not attacks:
        gain = min(view.rules.tempo_for_waiting, view.rules.tempo_limit - view.me.tempo)
        is_over = PASS in draft.actions and not view.attacks
        return "No attack this turn." * is_over + f" You gain {gain} Tempo." * (
            is_over and gain > 0
        )
    blows = [
        damage_of(view, card.id, action.power, event.id if event and at < with_event else None)
        for at, (action, card) in enumerate(attacks)
    ]
    hit, blocked = map(sum, zip(*blows, strict=True))
    gear = ", before gear" * bool(view.me.standing or view.foe.standing)
    told = [f"Up to {hit} damage, {blocked} if blocked{gear}."]
    told += ["A hit wins the duel."] * bool(does(view, Do.WIN, *(c.id for _, c in played)))
    told += [f"Costs {draft.tempo} Tempo."] * bool(draft.tempo)
    if any(action.power for action, _ in attacks):
        told += [f"Exerts {view.rules.exertion_cards} cards."] * bool(view.rules.exertion_cards)
        told.append("The foe may then hide an attack.")
    return " ".join(told)
