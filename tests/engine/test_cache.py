"""Compiled code is loaded only if it is whole, and made from today's sources."""

import logging
import shutil

import pytest

from swordmaster.engine import cache, dice
from swordmaster.engine.compiling import compiled, needs_compiling
from swordmaster.engine.records import blank


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SWORDMASTER_CACHE", str(tmp_path / "cache"))
    cache._folder_of.cache_clear()
    cache._tell_once.cache_clear()
    yield
    cache._folder_of.cache_clear()


def roll():
    """A die of one side, as a new process would roll it. Returns it, and whether it was loaded."""
    below = compiled("a die")(dice.below)
    return below(blank(dice.Dice), 1), bool(below.stats.cache_hits)


def zeroed(content):
    return content[:200] + bytes(64) + content[264:]


@pytest.mark.parametrize("suffix", [".nbi", ".nbc"])
@pytest.mark.parametrize("damage", [lambda c: b"", lambda c: c[: len(c) // 2], zeroed])
def test_a_damaged_file_is_compiled_again(tmp_path, suffix, damage):
    assert [roll(), roll()] == [(0, False), (0, True)]
    (file,) = tmp_path.rglob(f"*{suffix}")
    file.write_bytes(damage(file.read_bytes()))
    assert [roll(), roll()] == [(0, False), (0, True)]


def test_it_can_be_told_beforehand_whether_a_call_would_wait():
    assert needs_compiling(compiled("a die")(dice.below))
    roll()
    assert not needs_compiling(compiled("a die")(dice.below))
    assert needs_compiling(compiled("a share")(dice.fraction))


def test_a_cache_that_cannot_be_written_earns_a_warning(tmp_path, caplog):
    (tmp_path / "cache").write_text("in the way")
    with caplog.at_level(logging.WARNING, "swordmaster"):
        assert roll() == (0, False)
    assert "Compiling a die" in caplog.text and "cannot be written" in caplog.text


@pytest.mark.parametrize("source", ["engine/duel/turn.py", "engine/bits.py", "cards/grid.py"])
def test_a_change_to_any_source_that_is_compiled_in_is_noticed(tmp_path, monkeypatch, source):
    for name, folder in (("engine", cache._ENGINE), ("cards", cache.cards.__path__[0])):
        shutil.copytree(folder, tmp_path / name, copy_function=shutil.copyfile)
    monkeypatch.setattr(cache, "_ENGINE", tmp_path / "engine")
    monkeypatch.setattr(cache.cards, "__file__", str(tmp_path / "cards" / "__init__.py"))
    before = cache._folder_of.__wrapped__("duel")
    with (tmp_path / source).open("a") as file:
        file.write("# changed")
    assert cache._folder_of.__wrapped__("duel") != before
