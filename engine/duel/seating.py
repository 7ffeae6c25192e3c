"""Who takes a seat: a built-in bot by name, a Python bot by `module:Name`, or an object."""

import importlib
import sys
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from operator import attrgetter
from pathlib import Path
from types import ModuleType

from swordmaster.engine.duel.bots import BOTS, BuiltInBot, find_bot
from swordmaster.engine.duel.python_bot import Choose, Chooser, PythonBot, blaming
from swordmaster.files.errors import InputError, quoted, suggest

Bot = BuiltInBot | PythonBot
BotLike = str | Chooser | type[Chooser] | Choose

_FORMS = "a bot of your own is written mymodule:MyBot or path.py:MyBot"


def seat_bot(given: BotLike) -> Bot:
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
