"""Bots by name, by `module:Name` or as objects; and asking one that is written in Python."""

import importlib
import inspect
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from operator import attrgetter
from pathlib import Path
from types import ModuleType
from typing import Any, Protocol

from swordmaster.engine.duel.action import Action
from swordmaster.engine.duel.bots import BOTS, BuiltInBot, find_bot
from swordmaster.engine.duel.view import View
from swordmaster.files.errors import InputError, quoted, suggest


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

    def ask(
        self, view: View, why_not: Callable[[Action], str | None], index: int, seed: int
    ) -> Action:
        """Its choice, which is legal. `index` and `seed` say which duel this is, should it fail."""
        when = f"on turn {view.turn} of duel {index + 1} of seed {seed}"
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


Bot = BuiltInBot | PythonBot
BotLike = str | Chooser | type[Chooser] | Choose

_FORMS = "a bot of your own is written mymodule:MyBot or path.py:MyBot"


def load_bot(given: BotLike) -> Bot:
    """The bot for one seat. A class is instantiated anew each time."""
    if not isinstance(given, str):
        return PythonBot(given)
    home, _, attribute = given.rpartition(":")
    named = all(part.isidentifier() for part in attribute.split("."))
    if home and named and (home.lower() not in BOTS or Path(f"{home}.py").is_file()):
        return _load(home, attribute)
    try:
        return find_bot(given)
    except InputError as error:
        if given.partition(":")[0].lower() in BOTS:
            raise
        raise InputError(f"{error} ({_FORMS})") from None


def _load(home: str, attribute: str) -> PythonBot:
    # The name goes into transcripts, so it leaves out the folder.
    name = f"{Path(home).name.removesuffix('.py')}:{attribute}"
    module = _module(home, name)
    first = attribute.partition(".")[0]
    if not hasattr(module, first):
        known = [key for key in vars(module) if not key.startswith("_")]
        fix = suggest(first, known, "name a class or function that it defines")
        raise InputError(f"bot {name} cannot be loaded: {home} has no {quoted(first)}; {fix}")
    with blaming(name, "cannot be loaded"):
        found = attrgetter(attribute)(module)
    return PythonBot(found, name)


def _module(home: str, name: str) -> ModuleType:
    file = Path(home if home.endswith(".py") else f"{home}.py").absolute()
    with blaming(name, "cannot be loaded"):
        if file.is_file():
            return _run_file(file)
        if all(part.isidentifier() for part in home.split(".")) and not home.endswith(".py"):
            _look_in(Path.cwd())
            if find_spec(home.partition(".")[0]):
                return importlib.import_module(home)
    raise InputError(
        f"bot {name} cannot be loaded: there is no file or module {home}; "
        "run from its folder, or give its path, as in bots/mine.py:MyBot"
    )


def _run_file(file: Path) -> ModuleType:
    _look_in(file.parent)
    usual = find_spec(file.stem) if file.stem.isidentifier() else None
    if usual and usual.origin == str(file):
        return importlib.import_module(file.stem)
    # Its name is taken, as code.py's is, or is not one that `import` accepts.
    spec = spec_from_file_location(f"_bot_{file.stem}", file)
    assert spec and spec.loader
    module = sys.modules[spec.name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _look_in(folder: Path) -> None:
    """Let a bot import its neighbours. They come last, so that none can hide a library."""
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
    importlib.invalidate_caches()
