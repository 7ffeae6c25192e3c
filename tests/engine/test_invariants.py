"""What must hold at every step of any duel."""

import random
from collections import Counter

import pytest
from fighters import fighter, well_stocked
from secrets_of import fresh_choices, pile_of, swap_secrets

from swordmaster import Action, RulesError, start_duel
from swordmaster.engine.duel.game import matchup_of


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


@pytest.mark.parametrize("rules", ["storyteller", "classic", "swashbuckler"])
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


@pytest.mark.parametrize("rules", ["storyteller", "classic", "swashbuckler"])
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


@pytest.mark.parametrize("rules", ["storyteller", "classic", "swashbuckler"])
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
