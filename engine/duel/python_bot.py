"""A bot written in Python: asking it, and saying where it went wrong."""

import inspect
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Protocol

from swordmaster.engine.duel.action import Action
from swordmaster.engine.duel.view import View
from swordmaster.files.errors import InputError, quoted


class Chooser(Protocol):
    def choose(self, view: View, /) -> Action | str: ...


Choose = Callable[[View], Action | str]


class PythonBot:
    """An object with `choose(view)`, a class of such objects, or a plain function."""

    def __init__(self, given: Any, name: str | None = None) -> None:
        self.name: str = name or getattr(given, "__name__", type(given).__name__)
        if inspect.isclass(given):
            with blaming(self.name, "cannot be made"):
                given = given()
        choose = getattr(given, "choose", given)
        if not callable(choose):
            raise InputError(
                f"bot {self.name} has no choose(view) method and is not a function; give it one"
            )
        self._choose: Choose = choose

    def ask(self, view: View, why_not: Callable[[Action], str | None], duel: str) -> Action:
        """Its choice, which is legal. `duel` says which duel this is, should it fail."""
        when = f"on turn {view.turn} of {duel}"
        with blaming(self.name, f"failed {when}"):
            answer: object = self._choose(view)
        fault = "that is neither an Action nor its text"
        if isinstance(answer, Action | str):
            try:
                action = Action.parse(str(answer))
                if not (rule := why_not(action)):
                    return action
                fault = rule
            except InputError as error:
                fault = str(error)
            answer = str(answer)
        raise InputError(
            f"bot {self.name}{_definition(self._choose)} answered {quoted(answer)} {when}: "
            f"{fault.rstrip('.')}\n  Return one of view.legal_actions: "
            f"{', '.join(map(str, view.legal_actions))}"
        )


@contextmanager
def blaming(name: str, what: str) -> Iterator[None]:
    """Turn whatever a bot's code raises into an error that names the bot and its line."""
    try:
        yield
    except (Exception, SystemExit) as error:
        text = error.msg if isinstance(error, SyntaxError) else str(error)
        cause = ": ".join(filter(None, (type(error).__name__, text[:300])))
        raise InputError(f"bot {name}{_origin(error)} {what}: {cause}") from error


def _origin(error: BaseException) -> str:
    """The last line run in the bot's own file: a line of some library would not help."""
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        return _place(error.filename, error.lineno)
    frames = [
        (frame.f_code.co_filename, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if str(frame.f_globals.get("__name__")).partition(".")[0]
        not in ("swordmaster", "importlib", "contextlib")
    ]
    own = [(file, line) for file, line in frames if file == frames[0][0]]
    return _place(*own[-1]) if own else ""


def _definition(choose: Choose) -> str:
    function = choose if inspect.isroutine(choose) else type(choose).__call__
    code = getattr(function, "__code__", None)
    return _place(code.co_filename, code.co_firstlineno) if code else ""


def _place(file: str, line: int) -> str:
    return f" ({Path(file).name}, line {line})"
