"""Rolling the dice, and many duels between bots."""

from swordmaster.engine.batches import Progress, play_duels
from swordmaster.engine.compiling import compiled, inlined
from swordmaster.engine.dice import Dice, below, fraction, seed_dice
from swordmaster.engine.fencing import rules as game
from swordmaster.engine.fencing.bots import Playbook, choose, find_bot, playbook_for
from swordmaster.engine.fencing.options import Options
from swordmaster.engine.fencing.rules import TRAPPED, Position, Rules
from swordmaster.engine.records import blank
from swordmaster.engine.summary import NOBODY, Summary, Tally, count_duel

ENDINGS = ("damage",)
_TURNS_A_CHUNK = 10_000_000  # if every duel should reach the turn limit


@inlined
def succeeds(rules: Rules, action: int, dice: Dice) -> bool:
    return fraction(dice) < rules.chance[action]


@inlined
def roll_die(rules: Rules, action: int, dice: Dice) -> int:
    return 1 + below(dice, rules.sides[action])


@inlined
def _act(rules: Rules, at: Position, action: int, dice: Dice) -> Position:
    success, amount = succeeds(rules, action, dice), 0
    if success:
        for _ in range(rules.dice[action]):
            amount += roll_die(rules, action, dice)
    return game.after(rules, at, action, success, amount)


@compiled("fencing's simulator")
def play_many(
    rules: Rules,
    playbook: Playbook,
    bots: tuple[int, int],
    dice: Dice,
    seed: int,
    first: int,
    n: int,
    tally: Tally,
) -> None:
    for index in range(first, first + n):
        seed_dice(dice, seed, index, 0)
        first_mover = below(dice, 2)
        at, turns, winner = game.first_position(rules, first_mover), 0, NOBODY
        while turns < rules.turn_limit and winner == NOBODY:
            to = _act(rules, at, choose(rules, playbook, bots[at.seat], at, dice), dice)
            tally.decisions += 1
            if game.is_over(to):
                winner = game.winner(to)
            # The struggle in a corps-à-corps is no turn of its own.
            turns += int(winner != NOBODY or (to.seat != at.seat and at.stage != TRAPPED))
            at = to
        count_duel(tally, winner, first_mover, turns, 0)


def simulate(
    options: Options,
    bots: tuple[str, str],
    n: int,
    seed: int,
    jobs: int | None = None,
    progress: Progress | None = None,
    error: float | None = None,
) -> Summary:
    kinds = find_bot(bots[0]), find_bot(bots[1])
    rules, playbook = game.rules_of(options), playbook_for(options, *kinds)

    def play(first: int, count: int, tally: Tally) -> None:
        play_many(rules, playbook, kinds, blank(Dice), seed, first, count, tally)

    chunk = min(_TURNS_A_CHUNK // options.turn_limit, 20_000)
    return play_duels(
        play, ENDINGS, n, seed, chunk=chunk, jobs=jobs, progress=progress, error=error
    )
