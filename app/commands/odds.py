"""A simulation's summary in words, for any of the games."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from swordmaster import terminal
from swordmaster.engine.batches import Interrupted, error_of
from swordmaster.engine.summary import LONGEST_COUNTED, Summary, wilson

_BAR_WIDTH = 30


def run_and_show(
    simulate: Callable[..., Summary], show: Callable[[Summary], None], **length: Any
) -> None:
    """Simulate under a progress bar and show the result: on Ctrl-C, the result so far."""
    try:
        with terminal.progress_bar("Duelling") as progress:
            summary = simulate(**length, progress=progress)
    except Interrupted as stopped:
        show(stopped.summary)
        raise
    show(summary)
    error, reached = length["error"], error_of(summary.wins, summary.matches)
    if error is not None and reached > error:
        short = f"an error of {100 * reached:.3g}%, short of {100 * error:g}%"
        terminal.note(f"-n stopped the run at {short}; raise -n, or leave it out.")


def show_summary(summary: Summary, names: Sequence[str], conditions: str) -> None:
    """`conditions` says what was played, as in "steady against steady, classic rules"."""
    width = max(map(len, names))
    for name, wins in zip(names, summary.wins, strict=True):
        low, high = wilson(wins, summary.matches)
        rate = wins / summary.matches
        line = f"{name:{width}}  {_bar(rate)} {rate:6.1%}  (95% interval {low:.1%} to {high:.1%})"
        terminal.say(line, bold=wins == max(summary.wins))
    terminal.say()
    if summary.draws:
        _row("Draws", f"{summary.draws / summary.matches:.1%}")
    if decided := sum(summary.wins):
        endings = (f"{how} {count / decided:.1%}" for how, count in summary.endings.items())
        _row("Endings", ", ".join(endings))
        _row("First mover", f"wins {summary.first_mover_wins / decided:.1%}")
    if any(left := summary.endurance_left):
        winners = (f"{name} {each:.1f}" for name, each in zip(names, left, strict=True) if each)
        _row("Winner has", f"{', '.join(winners)} Endurance left, on average")
    early, late = (_turn(summary.turns_until(share)) for share in (0.1, 0.9))
    _row("Length", f"{summary.mean_turns:.1f} turns on average; 8 in 10 take {early} to {late}")
    _row("Played", f"{summary.matches:,} duels in {summary.seconds:.2f} s, seed {summary.seed}")
    _row("", conditions)
    if summary.flow:
        _show_flow(summary.flow)


def _show_flow(flow: Mapping[str, float]) -> None:
    from swordmaster.engine.duel.flow import MEASURES

    terminal.say("\nFlow, beside swashbuckler's goals for two fighters who are alike:", bold=True)
    for key, measure in MEASURES.items():
        _row(measure.name, f"{measure.shown(flow[key]):>5} {measure.meaning} ({measure.goal})")


def show_pairs(names: Sequence[str], odds: Mapping[tuple[int, int], Summary]) -> None:
    """Each row's chance to beat each column."""
    rates = {pair: each.win_rate for pair, each in odds.items()}
    rates |= {(b, a): each.wins[1] / each.matches for (a, b), each in odds.items()}
    places, width = range(len(names)), max(map(len, names))
    heading = "".join(f"{place + 1:>5}" for place in places)
    terminal.say(f"   {'':{width}}{heading}   mean", bold=True)
    for a in places:
        cells = "".join(f"{rates[a, b]:5.0%}" if a != b else "    -" for b in places)
        mean = sum(rates[a, b] for b in places if a != b) / (len(names) - 1)
        terminal.say(f"{a + 1:>2} {names[a]:{width}}{cells}  {mean:5.0%}")
    widest = max((high - low) / 2 for low, high in (each.interval for each in odds.values()))
    one = max(odds.values(), key=lambda each: each.matches)
    terminal.say(
        f"Each row's chance to beat each column, ±{widest:.1%} "
        f"(up to {one.matches:,} duels a pair, seed {one.seed})."
    )


def _bar(rate: float) -> str:
    full, empty = "█░" if terminal.can_show("█░") else "#."
    return (full * round(rate * _BAR_WIDTH)).ljust(_BAR_WIDTH, empty)


def _turn(turn: int) -> str:
    return f"{turn} or more" if turn == LONGEST_COUNTED else str(turn)


def _row(label: str, text: str) -> None:
    terminal.say(f"  {label:12} {text}")
