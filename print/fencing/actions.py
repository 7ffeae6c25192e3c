"""A fencer's action cards."""

from swordmaster.deckbuilder.wording import counted
from swordmaster.printing.art.scene import Scene
from swordmaster.printing.fencing import scenes
from swordmaster.printing.fencing.chances import Chance, as_roll
from swordmaster.printing.fencing.numbers import Numbers
from swordmaster.printing.frame import Tail
from swordmaster.printing.palette import CORAL, LEMON, ROSE, TEAL
from swordmaster.printing.picture_face import Banner, PictureFace
from swordmaster.printing.reference import paragraphs

_ATTACK = Banner("ACTION", CORAL, Tail.POINT)
_QUICK = Banner("ACTION", LEMON, Tail.SLANT)
_RECOVER = Banner("ACTION", TEAL, Tail.ROUND)
_OPENER = Banner("AFTER MISS", ROSE, Tail.SAW)
_TRAPPED = Banner("WHEN HELD", ROSE, Tail.SWALLOW)


def action_faces(game: Numbers, owner: str) -> tuple[tuple[PictureFace, int], ...]:
    """Enough of each basic action for the longest turn, and the optional moves that are on."""

    def face(
        name: str, banner: Banner, scene: Scene, chance: Chance, *told: str, command: str = ""
    ) -> PictureFace:
        text = paragraphs(chance.text, *told)
        return PictureFace(
            name, banner, chance.roundel, scene, text, owner, command or f"!{name.lower()}"
        )

    quick_first = "Play it first, or after a first Quick." if game.riposte or game.corps else ""
    aim = "to the guard; to hit points at guard 0 or through an opening."
    basic = (
        face(
            "Attack",
            _ATTACK,
            scenes.ATTACK,
            as_roll(game.attack),
            f"Hit:|{game.attack_damage} damage {aim}",
        ),
        face(
            "Quick",
            _QUICK,
            scenes.QUICK,
            as_roll(game.quick),
            f"Hit:|{game.quick_damage} damage {aim}",
            quick_first,
        ),
        face(
            "Recover",
            _RECOVER,
            scenes.RECOVER,
            as_roll(1)._replace(roundel=(game.recovery, "guard")),
            f"Add {game.recovery} to your guard, up to {game.max_guard}. An opening stays open.",
        ),
    )
    left = f"Failure:|{counted(game.actions - 1, 'action')} left."
    long_turn = f"a turn of {counted(game.corps_actions, 'action')}"
    held = f"Failure:|the holder takes {long_turn}."
    opener = "Opens a turn after the foe's miss."
    optional = []
    if game.riposte:
        hit = (
            f"Success:|{game.riposte_damage} damage, like an Attack, and "
            f"{counted(game.actions, 'action')} left."
        )
        optional += [
            face(
                "Riposte",
                _OPENER,
                scenes.RIPOSTE,
                as_roll(game.reverse),
                hit,
                left,
                opener,
                command="!reverse, !damage",
            )
        ]
    if game.corps:
        optional += [
            face(
                "Hold",
                _OPENER,
                scenes.HOLD,
                as_roll(game.hold),
                "Success:|your turn ends. The foe must Escape or Reverse.",
                left,
                opener,
            ),
            face(
                "Escape",
                _TRAPPED,
                scenes.ESCAPE,
                as_roll(game.escape),
                "Success:|your turn ends, and the holder takes an ordinary one.",
                held,
            ),
            face(
                "Reverse",
                _TRAPPED,
                scenes.REVERSE,
                as_roll(game.reverse),
                f"Success:|you take {long_turn}.",
                held,
            ),
        ]
    copies = max(game.actions, game.corps_actions) if game.corps else game.actions
    return (*((each, copies) for each in basic), *((each, 1) for each in optional))
