"""Looking at what a duel hides, and changing it."""

from swordmaster.engine.bits import set_of
from swordmaster.engine.duel.bots import find_bot
from swordmaster.engine.duel.game import bot_action, matchup_of
from swordmaster.engine.records import as_array

BOTS = [find_bot(name) for name in ("random", "steady", "expert", "search:100")]


def pile_of(duel, seat):
    return as_array(duel._state.piles[seat].cards)[: duel.view(seat).me.pile_size]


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
