"""Python can pass what no file could hold. It works as the command would, or is refused."""

import copy
import pickle
from dataclasses import replace

import pytest
from fighters import ANSELM, EXAMPLES, MARA, fighter

from swordmaster import InputError, RulesError, build_deck, check_deck, simulate, start_duel


def played_out(duel):
    while not duel.over:
        duel.apply(duel.legal_actions()[0])
    return duel.transcript()


@pytest.mark.parametrize(
    "copied",
    [lambda d: d.copy(), copy.copy, copy.deepcopy, lambda d: pickle.loads(pickle.dumps(d))],
)
def test_a_copy_of_a_duel_goes_on_by_itself(copied):
    duel = start_duel(MARA, ANSELM, seed=4)
    duel.apply(duel.legal_actions()[0])
    twin, turn = copied(duel), duel.turn
    ending = played_out(twin)
    assert twin.turn > turn and (duel.turn, duel.over) == (turn, False)
    assert played_out(duel) == ending


def test_sizes_are_checked_before_compiled_code():
    deck = fighter()
    giant = deck.character.model_copy(update={"strength": 150})
    for bad in (giant, replace(deck, character=giant), replace(deck, cards={"thrust": 70_000})):
        with pytest.raises((InputError, RulesError)):
            start_duel(bad, deck)
    with pytest.raises(InputError):
        start_duel(giant, deck)


@pytest.mark.parametrize("given", [{"seed": 1.5}, {"index": -1}, {"endurance_a": 201}])
def test_numbers_that_make_no_sense_are_refused(given):
    with pytest.raises(InputError, match="whole number"):
        start_duel(MARA, ANSELM, **given)


def test_what_the_commands_take_is_taken(run):
    run("build", MARA, "-o", "mara.toml")
    assert check_deck("mara.toml") == []
    assert simulate(MARA, ANSELM, n=1e2).matches == 100
    assert build_deck(MARA, style="Aggressive") == build_deck(MARA, style="aggressive")
    assert build_deck(MARA, cards=[str(EXAMPLES / "house" / "cards.toml")]).homebrew
