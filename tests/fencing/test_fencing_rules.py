"""Every rule, with scripted rolls: each line is a command with its result."""

import pytest

from swordmaster.engine.fencing import rules as game
from swordmaster.engine.fencing.duel import Duel
from swordmaster.engine.fencing.notation import read_command, read_position, write_position
from swordmaster.engine.fencing.options import read_options
from swordmaster.files.errors import SwordmasterError

BASIC, BOTH = read_options(), read_options(riposte=True, corps=True)
MISSED, TRAPPED = "9/20 8/12 missed", "9/20 8/12 trapped"


def played(options, position, script):
    duel = Duel(options, 0)
    duel.at = read_position(options, position)
    for line in script.split(", "):
        duel.take(*read_command(options, duel.at, line))
    return duel.at


SCENES = {
    "two actions": (BASIC, "9/20 8/20", "attack 7, quick 3", "8/10 9/20"),
    "a miss": (BASIC, "9/20 8/20", "attack miss", "9/20 8/20 left=1"),
    "recovery has a cap": (BASIC, "9/20 8/20", "recover guard 1d8 8, recover 8", "8/20 9/30"),
    "excess is lost": (BASIC, "9/20 8/3", "attack 12", "9/20 8/0 left=1"),
    "a broken guard": (BASIC, "9/20 8/3", "attack 3, attack 5", "3/0 9/20"),
    "an opening": (BASIC, "9/20 8/12", "attack 7, attack 4", "4/5 9/20"),
    "no opening on a tie": (BASIC, "9/20 8/12", "attack 6, attack 4", "8/2 9/20"),
    "an opening passed up": (BASIC, "9/20 8/12", "attack 7, attack guard 4", "8/1 9/20"),
    "it ends with the turn": (BASIC, "9/20 8/12", "attack miss, attack 7", "8/5 9/20"),
    "it survives": (BOTH, "9/20 8/5 left=2 opening", "recover 1, attack 2", "6/5 9/21"),
    "a miss uses it": (BOTH, "9/20 8/5 left=2 opening", "attack miss, attack 2", "8/3 9/20"),
    "quick first": (BOTH, "9/20 8/20", "quick 2, quick miss", "8/18 9/20 missed"),
    "only the last miss": (BOTH, "9/20 8/20", "attack miss, recover 1", "8/20 9/21"),
    "a riposte": (BOTH, MISSED, "reverse 7", "9/20 8/5 left=2 opening"),
    "a failed riposte": (BOTH, MISSED, "reverse miss", "9/20 8/12 left=1"),
    "a hold": (BOTH, MISSED, "hold hit", "8/12 9/20 trapped"),
    "a failed hold": (BOTH, MISSED, "hold miss", "9/20 8/12 left=1"),
    "an escape": (BOTH, TRAPPED, "escape hit", "8/12 9/20"),
    "a failed escape": (BOTH, TRAPPED, "escape miss", "8/12 9/20 left=3 fresh"),
    "a reversal": (BOTH, TRAPPED, "reverse hit, quick 2", "9/20 8/10 left=2 quick"),
    "a failed reversal": (BOTH, TRAPPED, "reverse miss", "8/12 9/20 left=3 fresh"),
}


@pytest.mark.parametrize(("options", "start", "script", "end"), SCENES.values(), ids=SCENES)
def test_rule(options, start, script, end):
    at = played(options, start, script)
    assert write_position(options, at) == end
    assert read_position(options, end) == at._replace(seat=0)


@pytest.mark.parametrize("script", ["attack 9", "attack miss, attack 12"])
def test_the_last_hit_point_ends_the_duel(script):
    at = played(BASIC, "9/20 8/0", script)
    assert game.is_over(at)
    assert game.winner(at) == 0


@pytest.mark.parametrize(
    ("options", "start", "script", "rule"),
    [
        (BASIC, "9/20 9/20", "hold hit", "corps=True"),
        (BASIC, "9/20 9/20", "reverse 7", "riposte=True"),
        (BASIC, "9/20 9/20", "escape hit", "Only a fencer held"),
        (BASIC, "9/20 9/20", "attack 13", "2 to 12"),
        (BASIC, "9/20 9/20", "recover miss", "always succeeds"),
        (BOTH, "9/20 9/20", "reverse 7", "that failed"),
        (BOTH, "9/20 9/20", "attack 2, quick 2", "began with !quick"),
        (BOTH, MISSED, "reverse 2, quick 2", "began with !quick"),
        (BOTH, MISSED, "hold miss, quick 2", "began with !quick"),
        (BOTH, MISSED, "reverse 2, hold hit", "only open a turn"),
        (BOTH, TRAPPED, "attack 2", "must choose"),
        (BOTH, TRAPPED, "escape miss, hold hit", "only open a turn"),
    ],
)
def test_a_refusal_states_the_rule(options, start, script, rule):
    with pytest.raises(SwordmasterError, match=rule):
        played(options, start, script)
