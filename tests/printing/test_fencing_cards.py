"""The fencing cards, read back from the PDF."""

from pathlib import Path

import pytest

from swordmaster.printing.fencing.numbers import as_roll

SMALL = ("--hitpoints", 3, "--guard", 4, "--max-guard", 6)


@pytest.fixture
def cards(run, read_cards):
    def cards(*words):
        run("fencing", "print", "-o", "f.pdf", *words)
        return read_cards("f.pdf")

    return cards


def named(cards, title):
    return [card for card in cards if card.startswith(title)]


def test_each_fencer_gets_two_of_each_action_tracks_and_rules(cards):
    printed = cards("Ana <b>&")
    assert len(printed) == 24
    assert sum("Ana <b>&" in card for card in printed) == 12
    assert sum("Fencer B" in card for card in printed) == 12
    for title, words, copies in (
        ("Attack", "60%: roll 12 or less on a d20. Hit: 2d6", 4),
        ("Quick", "75%: roll 15 or less on a d20. Hit: 2d3", 4),
        ("Recover", "Add 1d8 to your guard, up to 30", 4),
        ("Guard", " ".join(map(str, range(30, -1, -1))), 2),
        ("Hit points", "9 8 7 6 5 4 3 2 1 0", 2),
        ("Telling it", "Karla and her Gladiators", 2),
        ("Optional rules", "Riposte (off). d20 ≤ 5", 2),
        ("Strategy", "Begin the duel with !attack.", 2),
    ):
        assert [words in card for card in named(printed, title)] == [True] * copies


def test_options_reach_the_cards(cards):
    printed = cards(*SMALL, "--riposte", "--corps", "--hold", 0.62, "--attack-damage", "3d4")
    assert len(named(printed, "Attack")) == 6  # a turn of three actions
    assert "3d4 damage" in named(printed, "Attack")[0]
    assert "62 or less on a d100 (nearest d20: 12" in named(printed, "Hold")[0]
    assert "first card, or if that was a Quick" in named(printed, "Quick")[0]
    assert [len(named(printed, name)) for name in ("Riposte", "Escape", "Reverse")] == [2, 2, 2]


def test_a_game_too_large_to_solve_is_still_printed(cards):
    printed = cards("--hitpoints", 1000, "--max-guard", 1000, "--ink-saver", "--backs", "duplex")
    assert "no guide" in named(printed, "Strategy")[0]
    assert "pencil" in named(printed, "Guard")[0]


@pytest.mark.parametrize(
    ("chance", "words"),
    [
        (0, "Always fails"),
        (1, "Always succeeds"),
        (0.55, "11 or less on a d20"),
        (0.333, "rounded:|roll 33 or less on a d100"),
        (0.999, "99 or less on a d100 (nearest d20: 19"),
    ],
)
def test_chances_as_rolls(chance, words):
    assert words in as_roll(chance).text


def test_refusals(run):
    assert "two fencers" in run("fencing", "print", "a", "b", "c", "-o", "f.pdf", status=2).output
    Path("house.toml").write_text("hitpoints = 3")
    run("fencing", "print", "--rules", "house.toml", "-o", "house.toml", status=2)
    assert Path("house.toml").read_text() == "hitpoints = 3"
