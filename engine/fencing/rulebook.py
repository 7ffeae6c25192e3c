"""The rules as plain text, with the numbers in force."""

from swordmaster.engine.fencing.options import AUTHOR, Options, percent


def rules_text(o: Options) -> list[str]:
    lines = [
        f"CHAT FENCING, by {AUTHOR} (unofficial summary)",
        f"Set-up: both type !set Hitpoints {o.hitpoints} and !set Guard {o.guard}/{o.max_guard}. "
        "No armor. !coin picks who starts.",
        f"Actions a turn: {o.actions}, repeats allowed, each chosen after the last is rolled.",
        f"- !attack: {percent(o.attack)} to deal {o.attack_damage}.",
        f"- !quick: {percent(o.quick)} to deal {o.quick_damage}.",
        f"- !recover guard {o.recovery}: raises your guard, up to {o.max_guard}.",
        "Damage comes off the foe's guard, and any excess is lost. At guard 0 it comes off hit "
        "points, which never return. At 0 hit points a fencer is dead.",
        "Opening: if your damage is higher than the guard that it leaves, your next attack this "
        "turn may go at hit points.",
        "Telling it: describe your move as an attempt, then roll. Your foe tells the outcome: a "
        "miss is parried with ease, guard damage is turned aside with trouble, hit point damage "
        "is a wound. The loser tells their own death.",
    ]
    if o.riposte or o.corps:
        lines += [
            "Quick first: !quick is allowed only in a turn that began with !quick.",
            "If your foe's last action was a failed !attack or !quick, you may open with one of:",
        ]
    if o.riposte:
        lines.append(
            f"- Riposte: !reverse ({percent(o.reverse)}). On success !damage deals "
            f"{o.riposte_damage} and you keep all your actions; a failure costs one."
        )
    if o.corps:
        lines.append(
            f"- Corps-à-corps: !hold ({percent(o.hold)}); a failure costs one action. On success "
            f"your foe must !escape ({percent(o.escape)}: you take an ordinary turn) or !reverse "
            f"({percent(o.reverse)}: they take {o.corps_actions} actions). If that fails, you "
            f"take {o.corps_actions}. That turn cannot open with a riposte or hold."
        )
    return lines
