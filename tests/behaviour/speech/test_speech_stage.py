import json
import re

import pytest

import buddy_types as bt
from behaviour.speech.phrases import language_phrases
from behaviour.speech.settings import SpeechSettings
from tests.behaviour.stage_driver import (
    Driver,
    advice,
    blunder,
    ended,
    fen_after,
    hint,
    only,
    position,
    situation,
    start,
)

WHY = bt.Explanation(
    kind="hangs_piece", text="I can take it.", line=("e2e4", "d7d5"), piece="pawn", square="e4"
)
PRAISE = bt.Explanation(kind="fork", text="A fork!", line=("e2e4",))
REVIEW = bt.Review(
    best_text="Best.", best_fen=bt.START_FEN, best_move="e2e4", practise="fork", practise_text="Forks."
)
ASK = bt.Command(name="hint")


def speech(begin=None, **settings):
    """With no coach, whose remarks wait for the buddy's reply: test_coaching.py has those."""
    run = Driver("speech", SpeechSettings(coach=False, **settings), begin or start(child="Ana"))
    run.give(position(1, "child", "start"))
    return run


def move(run, turn=1, judged=None, found=None, **act):
    judged, found = judged or blunder(turn), found or advice(turn)
    return only(
        bt.Speech, run.give(position(turn, "judging", "child_move"), judged, found, bt.Act(turn=turn, **act))
    )


def says(text, key):
    return any(phrase.text.replace("$name", "Ana") in text for phrase in language_phrases("en")[key])


@pytest.mark.parametrize("name", ["Ana", "{0.__class__}", "$name ${x", "%s <b>"])
def test_a_name_is_said_as_it_is(name):
    (hello,) = speech(start(child=name)).sent
    assert hello.kind == "greeting"
    assert name in hello.text


def test_no_guest_or_pseudonym_is_named():
    for run in (speech(start(child=bt.GUEST)), speech(start(child="P07"), use_name=False)):
        for turn in range(1, 13):
            move(run, turn, strategy="encourage", upset=True)
        assert not re.search(r"guest|P07|\$|, [.!]", " ".join(said.text for said in run.all(bt.Speech)))


def test_an_exercise_starts_with_its_goal():
    assert speech(start(side="black", goal="Mate in one.")).sent[0].text.endswith("Mate in one.")


def test_a_quiet_turn_closes_at_once_and_a_starved_one_in_time():
    run = speech()
    assert [(said.text, said.closes_turn, said.turn) for said in move(run)] == [("", True, 1)]
    run.give(situation(2))
    assert [(said.t, said.closes_turn, said.turn) for said in run.wait(10)] == [(4, True, 2)]
    assert run.give(bt.Act(turn=2, strategy="encourage"), advice(2, praise=PRAISE)) == []


@pytest.mark.parametrize(
    ("judged", "outlook"),
    [
        (blunder(1, state=-1, mate=-2), "mated"),
        (blunder(1, state=-0.8), "far_behind"),
        (blunder(1, state=-0.3), "behind"),
        (blunder(1, state=0.1), "level"),
        (blunder(1, state=1, mate=3), "still_ahead"),
        (situation(1, state=0.5), "ahead"),
        (blunder(1, state=0, final=True), "over"),
    ],
)
def test_encouragement_fits_the_position(judged, outlook):
    (said,) = move(speech(), judged=judged, strategy="encourage")
    assert (said.kind, said.closes_turn) == ("strategy", True)
    assert says(said.text, f"encourage.{outlook}")


@pytest.mark.parametrize("upset", [True, False])
def test_feelings_are_named_only_with_a_confident_face(upset):
    (said,) = move(speech(), strategy="encourage", upset=upset)
    assert says(said.text, "feeling") is upset


def test_the_manner_follows_the_emotion():
    run = speech()
    run.give(bt.Emotion(cause="start", manner="calm"))
    texts = {move(run, turn, strategy="encourage")[0].text for turn in range(1, 4)}
    assert texts == {
        phrase.text for phrase in language_phrases("en")["encourage.behind"] if phrase.manner == "calm"
    }


def test_feedback_shows_its_proof_and_offers_the_take_back_once():
    run = speech()
    (said,) = move(run, found=advice(1, explanation=WHY), strategy="scaffold", takeback=True)
    assert said.text.startswith(WHY.text) and says(said.text, "offer.takeback")
    assert (said.fen, said.line, said.squares, said.closes_turn) == (bt.START_FEN, WHY.line, ("e4",), True)
    assert run.give(position(1, "offer", "offer", offer="takeback")) + run.wait(20) == []


def test_feedback_with_no_proof_says_less():
    (said,) = move(speech(), strategy="scaffold")
    assert says(said.text, "scaffold.unproven") and not says(said.text, "offer.takeback")
    assert said.line == ()


def test_an_offer_is_spoken_even_if_its_act_was_lost():
    run = speech()
    run.give(position(1, "offer", "offer", offer="takeback"))
    (said,) = run.wait(2)
    assert says(said.text, "offer.takeback")


@pytest.mark.parametrize("order", [1, -1])
def test_a_suggestion_follows_the_reply(order):
    run = speech(announce_moves=True)
    assert move(run, strategy="suggest") == []
    reply, said = run.give(*[position(2, "child", "robot_move"), hint(2)][::order])
    assert (reply.kind, reply.text) == ("move", "Pawn to e5.")
    assert (said.kind, said.turn, said.line, said.fen, said.closes_turn) == (
        "strategy",
        1,
        ("d1h5",),
        fen_after(2),
        True,
    )
    assert said.text.endswith("The move.")


def test_a_late_suggestion_comes_as_a_hint():
    run = speech()
    move(run, strategy="suggest")
    (tip,) = run.wait(5)
    assert tip.closes_turn and says(tip.text, "suggest.tip")
    (said,) = run.give(position(2, "child", "robot_move"), hint(2, mate=-1))
    assert (said.kind, said.turn, said.line) == ("hint", 2, ("d1h5",))
    assert says(said.text, "suggest.defence")


def test_a_move_is_not_suggested_once_the_child_has_moved():
    run = speech()
    move(run, strategy="suggest")
    (said,) = run.give(position(2, "child", "robot_move"), position(2, "judging", "child_move"), hint(2))
    assert (said.line, said.closes_turn) == ((), True)


def test_hints_come_in_steps_even_if_asked_early():
    run = speech()
    assert run.give(ASK) == []
    steps = run.give(hint(1), ASK, ASK, ASK)
    assert [(said.text, said.squares, said.line) for said in steps] == [
        ("The idea.", (), ()),
        ("The piece.", ("d1",), ()),
        *[("The move.", (), ("d1h5",))] * 2,
    ]
    assert run.give(position(1, "judging", "child_move"), ASK) + run.wait(10) == []


def test_a_hint_that_is_off_or_never_comes_is_answered():
    (said,) = speech(hints=False).give(hint(1), ASK)
    assert says(said.text, "hint.off")
    run = speech()
    (said,) = run.give(ASK) + run.wait(10)
    assert says(said.text, "hint.none")


def whole_game(run):
    move(run, judged=situation(1), found=advice(1, praise=PRAISE))
    run.give(position(2, "child", "robot_move"), REVIEW, ended(2))
    run.wait(10)
    return [said.kind for said in run.all(bt.Speech) if said.text]


def test_the_additions_can_be_switched_off():
    assert whole_game(speech()) == ["greeting", "praise", "procedure", "review"]
    run = speech(praise=False, review=False, memory=False)
    assert whole_game(run) == ["greeting", "procedure"]
    assert [(note.data, note.final) for note in run.all(bt.Learned)] == [("", True)]


def test_the_neutral_buddy_speaks_only_moves_procedure_and_the_break():
    run = speech(start(child="Ana", condition="neutral"), announce_moves=True)
    run.give(bt.Distress(active=True))
    assert whole_game(run) == ["procedure", "break", "move", "procedure"]


def test_the_break_is_not_offered_again_and_again():
    run = speech()
    assert len(run.give(*[bt.Distress(active=True), bt.Distress(active=False)] * 3)) == 1
    run.wait(200)
    assert len(run.give(bt.Distress(active=True))) == 1


def test_the_last_move_is_praised_before_the_result_and_the_review():
    run = speech()
    assert run.give(ended(1, "child", "checkmate", "child_move"), REVIEW) == []
    sent = run.give(situation(1, final=True), bt.Act(turn=1), advice(1, praise=PRAISE))
    assert [said.kind for said in only(bt.Speech, sent)] == ["praise", "procedure", "review"]
    assert (sent[2].text, sent[2].line) == ("Best. Forks.", ("e2e4",))
    memory, practise = only(bt.Learned, sent)
    assert (memory.key, memory.final, practise.key, practise.final) == ("memory", False, "practise", True)
    assert json.loads(practise.data) == {"version": 1, "theme": "fork"}


def test_a_paused_buddy_is_silent_and_repeats_its_offer_afterwards():
    run = speech()
    run.give(position(1, "judging", "stop", paused=True))
    sent = run.give(
        blunder(1), advice(1), bt.Act(turn=1, strategy="encourage"), bt.Distress(active=True), ASK
    )
    assert [said.text for said in sent + run.wait(60)] == [""]
    (said,) = run.give(position(1, "offer", "resume", offer="draw"))
    assert says(said.text, "offer.draw")


@pytest.mark.parametrize("saved", ["{", '{"version": 99}'])
def test_a_damaged_or_newer_memory_is_left_alone(saved):
    run = speech(start(child="Ana", profile=bt.Profile(notes=(bt.Note(key="memory", data=saved),))))
    whole_game(run)
    assert [(note.data, note.final) for note in run.all(bt.Learned)] == [("", True)]


def test_the_next_game_recalls_this_one():
    first = speech()
    for turn in range(1, 5):
        move(first, turn, situation(turn), advice(turn, praise=PRAISE if turn == 1 else None))
    assert [note.key for note in first.all(bt.Learned)] == ["memory"]
    first.give(ended(5, "none", "abandoned"))
    profile = bt.Profile(games=1, notes=(bt.Note(key="memory", data=first.all(bt.Learned)[-2].data),))
    second = speech(start(child="Ana", profile=profile))
    assert "fork" in second.sent[0].text
    assert [said.kind for said in move(second, 1, situation(1), advice(1, praise=PRAISE))] == ["recall"]


def notice(kind, **wanted):
    return bt.BoardNotice(kind=kind, squares=tuple(wanted), wanted=tuple(wanted.values()))


def test_a_set_up_goes_a_few_pieces_at_a_time():
    run = speech()
    wrong = {"a2": "P", "h8": "k", "e1": "K", "d1": "Q", "c3": ""}
    said = []
    for done in ("", "e1", "h8", "d1", "a2", "c3"):
        wrong.pop(done, None)
        said += run.give(notice("setup" if wrong else "ok", **wrong)) + run.wait(5)
    assert [each.squares for each in said] == [("e1", "h8", "d1"), ("a2", "c3"), ()]
    assert said[0].text.endswith("put the white king on e1, the black king on h8 and the white queen on d1.")
    assert said[1].text.endswith("Please put a white pawn on a2. Please leave c3 empty.")


def test_the_board_guide_does_not_nag():
    run = speech()
    assert run.give(notice("mismatch", e2="P")) + run.wait(0.5) + run.give(notice("ok")) + run.wait(5) == []
    said = []
    for _ in range(100):
        said += run.give(notice("illegal", e2="P", e5="")) + run.wait(2)
    assert [each.squares for each in said] == [("e2", "e5")] * 2


@pytest.mark.parametrize(("announced", "times"), [(True, [20]), (False, [0, 20])])
def test_the_child_is_asked_to_make_the_buddys_move(announced, times):
    run = speech(announce_moves=announced)
    run.give(position(2, "child", "robot_move"))
    said = run.give(notice("robot_move", e7="", e5="p")) + run.wait(100) + run.give(notice("ok"))
    assert [each.t for each in said] == times
    assert all(each.text.startswith("Pawn to e5.") for each in said)


@pytest.mark.parametrize("board", [True, False])
def test_with_a_board_an_offer_says_how_to_answer_it(board):
    run = speech()
    if board:
        run.give(bt.BoardNotice(kind="ok"))
    move(run, strategy="scaffold", takeback=True)
    offer = position(1, "offer", "offer", offer="takeback")
    said = only(bt.Speech, run.give(offer, bt.Tick(), bt.Tick()))
    assert sum("lift my king" in words.text for words in said) == board


@pytest.mark.parametrize(("presses", "found"), [(0, True), (2, True), (3, False)])
def test_a_move_that_was_shown_is_not_praised_as_the_childs_find(presses, found):
    run = speech()
    run.give(hint(1, move="e2e4"), *[ASK] * presses)
    (said,) = move(run, 1, situation(1), advice(1, praise=PRAISE))
    assert (said.text == PRAISE.text) is found
    assert says(said.text, "praise.shown") is not found


@pytest.mark.parametrize(
    ("gift", "piece", "judgement", "noticed"),
    [
        (True, "bishop", "inaccuracy", True),
        (True, "bishop", "blunder", False),
        (True, "pawn", "good", False),
        (False, "bishop", "good", False),
    ],
)
def test_taking_the_weak_moves_piece_is_noticed(gift, piece, judgement, noticed):
    run = speech()
    run.give(position(2, "child", "robot_move", gift=gift))
    (said,) = move(run, 2, situation(2, captures=bt.Captures(child=piece), judgement=judgement))
    assert says(said.text, "praise.gift") is noticed


def test_a_missed_exercise_is_said_once_and_only_by_a_buddy_that_coaches():
    def told(run, *args, **act):
        return any(says(said.text, "exercise.missed") for said in move(run, *args, **act))

    run = speech(start(exercise="fork"))
    assert [told(run, 1), told(run, 2)] == [True, False]
    assert not told(speech(start(exercise="fork")), 1, situation(1))
    assert not told(speech(start(exercise="fork")), strategy="scaffold", takeback=True)
    assert not told(speech(start(exercise="fork"), hints=False))
    assert not told(speech(start(exercise="fork", condition="neutral")))
    assert not told(speech())
    for best, left, missed in ((1, 2, True), (2, 2, True), (2, 1, False), (7, 8, False)):
        run = speech(start(exercise="mate"))
        run.give(hint(1, mate=best))
        assert told(run, 1, situation(1, state=1.0, mate=left)) is missed


def test_a_feeling_is_not_named_at_every_strategy():
    run = speech()
    said = {turn: move(run, turn, strategy="encourage", upset=True)[0].text for turn in range(1, 9)}
    assert [turn for turn, text in said.items() if says(text, "feeling")] == [1, 7]


@pytest.mark.parametrize(
    ("state", "strategy", "recalled"), [(-0.3, None, True), (-0.9, None, False), (-0.3, "encourage", False)]
)
def test_an_old_game_is_not_brought_up_in_a_lost_one_or_with_a_strategy(state, strategy, recalled):
    first = speech()
    move(first, 1, situation(1), advice(1, praise=PRAISE))
    first.give(ended(2, "none", "abandoned"))
    profile = bt.Profile(games=1, notes=(bt.Note(key="memory", data=first.all(bt.Learned)[-2].data),))
    slip = advice(1, explanation=bt.Explanation(kind="allows_fork", text="A fork.", line=("e2e4",)))
    said = move(
        speech(start(child="Ana", profile=profile)), 1, blunder(1, state=state), slip, strategy=strategy
    )
    assert ("recall" in [each.kind for each in said]) is recalled


def test_comfort_and_the_break_share_the_limit_on_naming_her_feeling():
    run, upset = speech(), bt.Concern(kind="upset", words=True)
    said = run.give(upset, bt.Distress(active=True), bt.Distress(active=False), upset)
    said += move(run, strategy="encourage", upset=True)
    assert [one.kind for one in said] == ["concern", "break", "concern", "strategy"]
    assert says(said[0].text, "concern.upset") and says(said[1].text, "break.bare")
    assert not says(said[2].text, "concern.upset") and not says(said[3].text, "feeling")


def test_a_break_that_she_does_not_take_is_offered_less_and_less():
    run, minutes = speech(), []
    for minute in range(15):
        minutes += [minute] * len(run.give(bt.Distress(active=True), bt.Distress(active=False)))
        run.wait(60)
    assert minutes == [0, 2, 6, 14]
