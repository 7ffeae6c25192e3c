"""What must hold at every step of any duel."""

import random
from collections import Counter

import pytest
from fighters import fighter, well_stocked

from swordmaster import Action, RulesError, start_duel
from swordmaster.engine.bits import set_of
from swordmaster.engine.duel.bots import find_bot
from swordmaster.engine.duel.game import bot_action, matchup_of
from swordmaster.engine.records import as_array

BOTS = [find_bot(name) for name in ("random", "steady", "search:100")]


def random_steps(rules, duels):
    """Every position of some duels played at random."""
    a, b = well_stocked(), fighter(dodge=3, melee=5)
    for index in range(duels):
        chance = random.Random(index)
        duel = start_duel(
            a, b, seed=5, index=index, rules=rules, endurance_b=chance.choice([18, 44])
        )
        while not duel.over:
            yield duel
            duel.apply(chance.choice(duel.legal_actions()))
        yield duel


def pile_of(duel, seat):
    return as_array(duel._state.piles[seat].cards)[: duel.view(seat).me.pile_size]


@pytest.mark.parametrize("rules", ["storyteller", "classic"])
def test_no_card_is_made_or_lost(rules):
    for duel in random_steps(rules, 40):
        for seat in (0, 1):
            view = duel.view(seat)
            cards = Counter(view.hand) + Counter(view.me.discards)
            cards.update(matchup_of(duel).ids[row] for row in pile_of(duel, seat))
            if view.attacker == seat:
                cards.update(filter(None, [view.event, *(attack.card for attack in view.attacks)]))
            elif view.attacks and view.active == seat:
                cards.update(filter(None, [view.special, *view.defenses]))
            assert cards == view.me.deck
            assert view.me.hand_size == sum(view.hand.values())
            assert min([1, *view.hand.values(), *view.me.discards.values()]) > 0
        assert bool(duel.legal_actions()) != duel.over


def swap_secrets(duel, seat, chance):
    """Deal a fighter's hand, pile and face-down attack afresh. Returns whether any changed."""
    hand, pile = duel._state.hands[seat], pile_of(duel, seat)
    counts, view = as_array(hand.counts), duel.view(1 - seat)
    before = duel.view(seat)
    cards = [row for row, copies in enumerate(counts) for _ in range(copies)] + pile.tolist()
    chance.shuffle(cards)
    for slot, attack in enumerate(view.attacks):
        others = [n for n, row in enumerate(cards) if matchup_of(duel).cards[row].kind == "attack"]
        if attack.card is None and others:
            hand.attacks[slot], cards[others[0]] = cards[others[0]], hand.attacks[slot]
    pile[:], held = cards[: len(pile)], cards[len(pile) :]
    counts[:] = [held.count(row) for row in range(len(counts))]
    hand.held = set_of(held)
    for each in duel._state.piles:
        each.dice.state = chance.getrandbits(64)
    return duel.view(seat) != before


def fresh_choices(duel):
    duel._bots.clear()
    return [bot_action(duel, bot) for bot in BOTS]


@pytest.mark.parametrize("rules", ["storyteller", "classic"])
def test_hidden_cards_change_neither_a_view_nor_a_bots_choice(rules):
    chance, changed, face_down = random.Random(1), 0, 0
    for duel in random_steps(rules, 8):
        if not duel.over:
            view, choices = duel.view(), fresh_choices(duel)
            changed += swap_secrets(duel, 1 - duel.active, chance)
            face_down += any(attack.card is None for attack in view.attacks)
            assert duel.view() == view
            assert fresh_choices(duel) == choices
    assert changed > 100 and face_down > 0


@pytest.mark.parametrize("rules", ["storyteller", "classic"])
def test_every_action_is_legal_or_refused_with_a_rule(rules):
    chance = random.Random(2)
    for duel in random_steps(rules, 6):
        card = chance.choice(matchup_of(duel).ids)
        tried = [Action("play", card, power, hidden) for power in (0, 1) for hidden in (0, 1)]
        tried += [Action("discard", card), Action("pass"), Action("exert"), Action("power-block")]
        for action in tried:
            assert Action.parse(str(action)) == action
            assert (duel.why_not(action) is None) == (action in duel.legal_actions())
            if duel.why_not(action):
                with pytest.raises(RulesError, match="cannot"):
                    duel.apply(action)


def test_a_boosted_deal_takes_the_whole_deck_and_exhausts_nobody():
    view = start_duel(fighter(), fighter(), endurance_a=60).view(0)
    assert (view.me.endurance, view.me.hand_size, view.me.pile_size) == (60, 40, 0)
