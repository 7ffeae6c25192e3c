"""The words and limits that the pages' forms offer, from the places that define them."""

from typing import Any

from swordmaster.cards.effects import MEANINGS, Condition, Kind, Timing
from swordmaster.cards.health import LEVELS
from swordmaster.cards.shorthands import Effect, spelled_out
from swordmaster.files.documents import shipped_table
from swordmaster.operations.printout.options import EXTRAS, FORMATS
from swordmaster.printing.layout import BACKS, LOOK_NAMES, PAPERS, SIDES


def vocabulary() -> dict[str, Any]:
    fencing = shipped_table("fencing.toml")
    return {
        "looks": LOOK_NAMES,
        "health": LEVELS[:-1],
        "kinds": [kind for kind in Kind if kind is not Kind.ATTACK],
        "timings": list(Timing),
        "conditions": list(Condition),
        "actions": {
            action: {"whens": e.whens, "to": e.to, "counts": e.counts, "lasts": e.lasts}
            for action, e in MEANINGS.items()
            if e.roles != (Kind.ATTACK,)
        },
        "shorthands": {
            e: spelled_out(e).model_dump(mode="json", exclude_defaults=True) for e in Effect
        },
        "samples": shipped_table("examples/house/inventions.toml")["card"],
        "printing": {
            "formats": FORMATS,
            "papers": list(PAPERS),
            "backs": BACKS,
            "sides": SIDES,
            "extras": {name: sorted(choices) for name, choices in EXTRAS.items()},
        },
        "fencing": {key: value for key, value in fencing.items() if key != "format"},
    }
