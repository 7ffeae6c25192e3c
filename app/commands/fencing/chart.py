"""The best action for each pair of guards, in the terminal and as a picture."""

import math
from pathlib import Path

import click

from swordmaster import terminal
from swordmaster.engine.fencing import rules as game
from swordmaster.engine.fencing.rules import Position
from swordmaster.engine.fencing.solution import Solution, last_action
from swordmaster.engine.fencing.sweeps import Array

_WIDEST = 31
_LOOKS = {  # action: sign, terminal colour
    game.ATTACK: ("A", "red"),
    game.QUICK: ("q", "yellow"),
    game.RECOVER: (".", "blue"),
    game.RIPOSTE: ("R", "green"),
    game.HOLD: ("H", "magenta"),
}


def _panels(solution: Solution, at: Position) -> dict[str, Array]:
    """Each panel's best actions, by own guard and the foe's, at this position's hit points."""
    options = solution.options
    phases = {
        "First action": (options.actions, game.START, 0),
        "Last action, no opening": last_action(options),
        "After the foe's miss": (options.actions, game.AFTER_MISS, 0),
    }
    return {
        title: solution.tables(phase)[1][at.hitpoints - 1, at.foe_hitpoints - 1]
        for title, phase in phases.items()
        if solution.can_arise(phase)
    }


def _title(at: Position) -> str:
    points = "hit point" if at.hitpoints == 1 else "hit points"
    return f"Best action with {at.hitpoints} {points} against {at.foe_hitpoints}"


def _shown(panels: dict[str, Array]) -> list[int]:
    return [action for action in _LOOKS if any(action in best for best in panels.values())]


def _sign(action: int) -> str:
    return click.style(_LOOKS[action][0], fg=_LOOKS[action][1])


def show_chart(solution: Solution, at: Position) -> None:
    panels, size = _panels(solution, at), solution.options.max_guard + 1
    guards = range(0, size, math.ceil(size / _WIDEST))
    width = max(len(guards) + 3, 26)
    gap = " " * (width - len(guards))
    axis = "".join(f"{guard:<5}" for guard in guards[::5])
    terminal.say(f"{_title(at)} (rows: your guard; columns: the foe's)", bold=True)
    terminal.say("     " + "".join(f"{title:{width}}" for title in panels).rstrip())
    for guard in reversed(guards):
        rows = ("".join(_sign(best[guard, foe]) for foe in guards) for best in panels.values())
        click.echo(f"{guard:>4} " + gap.join(rows))
    terminal.say("     " + (f"{axis:{width}}"[:width] * len(panels)).rstrip())
    click.echo("     " + "   ".join(f"{_sign(a)} {game.ACTIONS[a]}" for a in _shown(panels)))


def draw_chart(solution: Solution, at: Position, path: Path) -> bytes:
    """The picture, in the format that the path's ending names."""
    from swordmaster.printing.fencing.chart import chart_file

    panels = {
        title: [[game.ACTIONS[action] for action in row] for row in best.tolist()]
        for title, best in _panels(solution, at).items()
    }
    return chart_file(_title(at), panels, path.suffix.lower())
