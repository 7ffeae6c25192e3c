"""Whole moves: putting one together, sending it, and what a player is told meanwhile."""

import random

import pytest
from random_decks import random_matchup
from scene import FILLER, TEMPO, Scene
from secrets_of import swap_secrets

from swordmaster import Action, RulesError
from swordmaster.games.duel import lesson
from swordmaster.games.duel.dangers import second_thought, warnings
from swordmaster.games.duel.drafts import Composer, in_words
from swordmaster.games.duel.hints import hint
from swordmaster.games.duel.review import review
from swordmaster.games.duel.saving import resume, saved_form
from swordmaster.games.duel.session import Session, choices

UPPER = "upper-left-attack upper-right-attack"


def actions(*words):
    return [Action.parse(each if each in ("pass", "exert") else f"play {each}") for each in words]


def composed(scene, *words):
    composer = Composer(scene.duel)
    draft = composer.kept([])
    for action in actions(*words):
        draft = composer.added(draft.chosen, action)
    return draft


def test_a_move_is_put_together_in_any_order_and_says_what_it_costs():
    scene = (
        Scene(f"head-shot thrust {UPPER}", **TEMPO, tempo_for_waiting=3).play("pass", "pass").tidy()
    )
    draft = composed(scene, "thrust", "upper-left-attack power", "head-shot")
    assert list(draft.actions) == actions("head-shot", "upper-left-attack power", "thrust", "pass")
    told = in_words(scene.duel.view(), draft)
    assert "Up to 6 damage, 2 if blocked. A hit wins the duel. Costs 2 Tempo." in told
    assert scene.duel.view().hand["head-shot"] == 1


def test_a_card_that_cannot_join_takes_the_place_of_another_or_is_refused():
    scene = Scene(f"combination duck {UPPER}")
    assert list(composed(scene, *UPPER.split()).chosen) == actions("upper-right-attack")
    assert composed(scene, "upper-left-attack", "combination").actions == ()
    assert composed(scene, "upper-left-attack", "duck") == "it is played when you defend"


def test_a_batch_is_taken_whole_or_not_at_all_and_ends_where_a_card_shows():
    session = Scene("feint thrust combination", "duck", based_on="classic").session
    for batch, why in (
        (["combination", "thrust", "feint"], "one special"),
        (["exert", "thrust"], "shows a card"),
    ):
        with pytest.raises(RulesError, match=why):
            session.act(0, *actions(*batch))
        assert session.actions == [] and session.view(0).me.pile_size == 20
    session.act(0, *actions("feint", "thrust hidden"))
    with pytest.raises(RulesError, match="shows a card"):
        session.act(1, *actions("duck", FILLER))


def test_no_draft_warning_or_hint_changes_with_a_secret_and_each_can_be_played():
    rng, batches = random.Random(4), 0
    for _ in range(12):
        session = Session(
            random_matchup(rng, homebrew=True, newer=True), rng.randrange(999), (None, None)
        )
        while not session.duel.over and session.duel.turn < 14:
            seat, twin = session.duel.active, session.copy()
            view, taps = session.view(seat), rng.choices(session.duel.legal_actions(), k=3)
            if all(attack.card for attack in view.attacks):
                swap_secrets(twin.duel, 1 - seat, rng)
            told = []
            for each in (session, twin):
                composer = Composer(each.duel)
                draft = composer.kept([])
                for tap in taps:
                    draft = composer.added(draft.chosen, tap)
                words = (
                    in_words(view, draft),
                    second_thought(view, draft.actions, 0),
                    warnings(view, 0),
                )
                told.append((draft, composer.switches(draft), words, hint(each, seat)))
            assert told[0] == told[1]
            move = draft.actions if draft.actions and rng.random() < 0.6 else told[0][-1].actions
            batches += len(move) > 1
            session.act(seat, *move)
    assert batches > 50


def test_a_losing_defense_gets_a_second_thought_and_a_sound_one_none():
    scene = Scene(
        "thrust upper-center-block lower-left-block upper-left-block", f"head-shot {UPPER}"
    )
    view = (
        scene.play("thrust power", "pass", "head-shot", "upper-left-attack hidden")
        .tidy()
        .duel.view()
    )
    assert warnings(view, 0)[0].startswith("Head Shot! If this attack hits, you lose the duel.")
    doubts = [
        second_thought(view, actions(each), 0)
        for each in ("pass", "upper-left-block", "upper-center-block")
    ]
    assert doubts == [
        "This loses the duel. Upper Center Block could save you.",
        "This may lose the duel. Upper Center Block would save you.",
        None,
    ]
    assert hint(scene.session, 0).reason == "it covers every square that they can reach"


@pytest.mark.parametrize(
    ("block", "warned"), [("upper-center-block", False), ("lower-left-block", True)]
)
@pytest.mark.parametrize("rules", [{}, {"duel_to": "first-blood"}])
def test_a_blow_that_is_already_blocked_is_no_longer_warned_of(block, warned, rules):
    scene = Scene(f"thrust {block} brace", f"head-shot upper-left-block {UPPER}", **rules)
    scene.play("thrust power", "upper-left-block", "head-shot", "upper-right-attack hidden")
    assert bool(warnings(scene.tidy().duel.view(), 0))
    assert bool(warnings(scene.play(block).duel.view(), 0)) == warned


def test_exhaustion_is_warned_of():
    assert "lose 5 Endurance" in warnings(Scene(piles=("duck", None)).duel.view(), 0)[0]
    assert warnings(Scene().duel.view(), 0) == []


def test_a_barred_card_names_its_cause():
    def why(scene, card):
        return next(
            e.why_not for e in choices(scene.session, scene.duel.view()) if e.card.id == card
        )

    disarmed = Scene("disarm thrust", "upper-left-block").play("disarm", "pass", "thrust").tidy()
    assert why(disarmed, "upper-left-block") == "you may not block this turn, because of Disarm"
    tricked = Scene("dirty-trick thrust", "upper-left-block").play("dirty-trick", "thrust").tidy()
    assert "because of Dirty Trick" in why(tricked, "upper-left-block")


@pytest.mark.parametrize("seed", range(5))
def test_the_lesson_runs_to_a_win_whatever_is_drawn_and_survives_a_restart(seed):
    session = lesson.first_duel(seed)
    for step in lesson.steps():
        session = resume(saved_form(session), "the lesson")
        assert lesson.step_of(session) == step
        session.act(0, *step.you)
    assert (session.duel.winner, session.duel.ending) == (0, "head-shot")


def test_the_review_points_at_the_choice_that_lost():
    scene = Scene(f"head-shot {UPPER}", "upper-center-block " * 3 + "thrust").play(
        "head-shot", "upper-left-attack", "pass"
    )
    chances, (slip, *_) = review(scene.session, 1)
    assert (len(chances), chances[-1]) == (3, 0)
    assert (slip.turn, slip.better) == (2, "Upper Center Block") and slip.cost > 0.1
