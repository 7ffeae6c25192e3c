"""What expert would play, and a plain reason for it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from swordmaster.cards.effects import Do, Kind
from swordmaster.cards.text import in_letters
from swordmaster.engine.duel.action import Action
from swordmaster.engine.duel.expert.judging import opinion
from swordmaster.engine.duel.view import AttackView, View
from swordmaster.files.messages import counted
from swordmaster.games.duel.dangers import does, reach, stops
from swordmaster.games.duel.drafts import is_complete
from swordmaster.games.duel.session import Session

_ATTACKS, _DEFENSES = (Kind.ATTACK, Kind.SPECIAL_ATTACK), (Kind.BLOCK, Kind.DODGE)


class Hint(NamedTuple):
    actions: tuple[Action, ...]
    """The whole move, as far as it can be chosen before a card comes to light."""
    chance: float
    """To win, if experts play on."""
    reason: str


def hint(session: Session, seat: int) -> Hint:
    session.check_turn(seat)
    trial, actions = session.duel.copy(), list[Action]()
    while not (actions and is_complete(session.duel, trial)):
        actions.append(opinion(trial).best)
        trial.apply(actions[-1])
    return Hint((*actions,), opinion(session.duel).chance, _reason(session.view(seat), actions))


def _reason(view: View, actions: Sequence[Action]) -> str:
    cards = [each.card for each in actions if each.card]
    if view.step == "discard":
        spare = all(view.hand[key] > cards.count(key) for key in cards)
        return "you hold other copies" if spare else "the rest of your hand is worth more"
    if any(each.verb == "exert" for each in actions):
        return "your draw pile may hold the card that your hand lacks"
    return _of_defense(view, cards) if view.step == "defend" else _of_attack(view, cards)


def _of_defense(view: View, cards: Sequence[str]) -> str:
    if does(view, Do.REVEAL, *cards):
        return "it shows you where the attack comes"
    defenses = [key for key in cards if view.cards[key].kind in _DEFENSES]
    if not defenses:
        if cards or view.defenses:
            return (
                "it takes the sting out of the blow" if cards else "you have done what is worth it"
            )
        can_defend = any(each.card for each in view.legal_actions)
        return (
            "it saves your defenses for a worse blow" if can_defend else "no card of yours stops it"
        )
    stopped = [
        replace(
            a,
            suspects=(
                *(k for k in a.suspects if any(stops(view, d, k, a.event) for d in defenses)),
            ),
        )
        for a in view.attacks
    ]
    if hidden := next((at for at, each in enumerate(view.attacks, 1) if not each.card), 0):
        return _of_guess(view, view.attacks[hidden - 1], stopped[hidden - 1])
    met = [each for each in stopped if each.suspects]
    what = f"{in_letters(len(met))} of the {in_letters(len(stopped))} attacks"
    what = "the attack" if len(stopped) == 1 else "every attack" if met == stopped else what
    blocks = [view.cards[key] for key in defenses if view.cards[key].kind is Kind.BLOCK]
    if not blocks:
        return f"it dodges {what}, and closes none of your squares"
    if any(does(view, Do.NO_ATTACK, each.card, each.event) for each in view.attacks):
        return f"it blocks {what}, which costs less than the hit"
    closed = {n for card in blocks if not card.does(Do.CLOSE_NOTHING) for n in card.squares}
    attacks = [view.cards[key] for key in view.hand if view.cards[key].kind in _ATTACKS]
    free = sum(closed.isdisjoint(card.squares) for card in attacks)
    return f"it blocks {what}" + f", and leaves {counted(free, 'attack')} open to you" * bool(free)


def _of_guess(view: View, attack: AttackView, stopped: AttackView) -> str:
    covered, squares = (len(reach(view, each)) for each in (stopped, attack))
    if covered == squares:
        return "it covers every square that they can reach"
    share = (
        f"it covers {in_letters(covered)} of the {in_letters(squares)} squares that they can reach"
    )
    others = (each.card for each in view.legal_actions if each.card)
    wider = any(
        sum(stops(view, d, k, attack.event) for k in attack.suspects) > len(stopped.suspects)
        for d in others
    )
    return share + ", and keeps your wider defenses for later" * wider


def _of_attack(view: View, cards: Sequence[str]) -> str:
    attacks = [key for key in cards if view.cards[key].kind in _ATTACKS]
    if not attacks and cards:
        return f"{view.cards[cards[0]]} is worth more now than later"
    if not attacks:
        if not any(each.card for each in view.legal_actions):
            return "you have no attack to play"
        if view.attacks:
            return "your Tempo will buy more later"
        earns = view.rules.tempo_for_waiting and view.me.tempo < view.rules.tempo_limit
        return (
            "waiting earns Tempo for a flurry"
            if earns
            else "it saves your cards for a better moment"
        )
    event = next((key for key in cards if key not in attacks), view.event)
    left = {
        key: copies - view.foe.discards.get(key, 0)
        for key, copies in view.foe.deck.items()
        if view.cards[key].kind in _DEFENSES
    }
    stop_all = sum(n for d, n in left.items() if all(stops(view, d, k, event) for k in attacks))
    total = counted(sum(left.values()), "defense")
    if len(attacks) == 1:
        return f"{stop_all or 'none'} of the {total} that they have left can stop it"
    if stop_all:
        return f"they need several defenses, unless they hold one of {stop_all} among their {total}"
    return "no single defense of theirs covers it all, so they need several"
