import random
import subprocess
import sys
from dataclasses import replace

import pytest

from behaviour.appraisal.games import messages, synthetic_game
from behaviour.appraisal.settings import AppraisalSettings
from buddy_types import (
    Captures,
    Distress,
    Emotion,
    GameStart,
    InputError,
    Learned,
    Note,
    Outcome,
    Position,
    Profile,
    Setup,
    Situation,
    Stamp,
    Tick,
    Valence,
)
from buddy_types.resources import config_path
from emotion_core import EMOTIONS, SENSATIONS
from tests.behaviour.stage_driver import build

MODELS = ["flame", "neural", "bayesact"]


class Game:
    """Drives a stage as the runner does."""

    def __init__(self, model="flame", condition="adaptive_empathic", notes=(), **settings):
        start = GameStart(setup=Setup(condition=condition), profile=Profile(notes=tuple(notes)))
        self.stage = build("appraisal", AppraisalSettings(model=model, **settings), start)
        self.t, self.turn, self.state, self.out = 0.0, 1, 0.0, []
        self.send(start)

    def send(self, message):
        out = self.stage.step(replace(message, stamp=Stamp(t=self.t)))
        self.out += out
        return out

    def wait(self, seconds):
        until, count = self.t + seconds, len(self.out)
        while (deadline := self.stage.deadline) is not None and deadline <= until:
            self.t = deadline
            self.send(Tick())
            assert self.stage.deadline != deadline or self.out[count:]
        self.t = until
        return self.out[count:]

    def situation(self, change, **more):
        self.state += change
        judgement = "blunder" if change <= -0.3 else "good"
        figures = {"state": self.state, "evolution": change, "loss": max(-change, 0), "judgement": judgement}
        return Situation(turn=self.turn, ply=1, move="e2e4", fen="", **figures, **more)

    def move(self, change, valence=None, **more):
        self.wait(8)
        self.send(self.situation(change, **more))
        return self.send(Valence(turn=self.turn, purpose="turn", p=valence or 0.5, face=bool(valence)))[0]

    def reply(self, change="robot_move", **more):
        self.wait(1)
        self.turn += 1
        return self.send(Position(turn=self.turn, status="child", change=change, **more))[0]

    def end(self, change="end", winner="child"):
        outcome = Outcome(winner=winner, reason="checkmate")
        return self.send(Position(turn=self.turn, status="over", change=change, outcome=outcome))

    def notes(self):
        return [Note(key=note.key, data=note.data) for note in self.end() if isinstance(note, Learned)]


def names(emotion):
    return {feeling.name for feeling in emotion.feelings}


def causes(out):
    return [m.cause if isinstance(m, Emotion) else "final" if m.final else "note" for m in out]


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("condition", ["neutral", "adaptive_empathic"])
def test_a_whole_game_has_one_emotion_for_each_move_and_repeats(model, condition):
    inputs = list(messages(synthetic_game(random.Random(3), 0.3), random.Random(3), helps=True))
    first, second = Game(model, condition), Game(model, condition)
    for game in (first, second):
        for message in inputs:
            game.wait(message.t - game.t)
            game.send(message)
    assert first.out == second.out
    emotions = [message for message in first.out if isinstance(message, Emotion)]
    turns = [message.turn for message in inputs if isinstance(message, Situation)]
    assert [emotion.turn for emotion in emotions if emotion.cause == "child_move"] == turns
    for emotion in emotions:
        assert emotion.name in (*EMOTIONS, "surprise", "neutral")
        assert emotion.sensation in SENSATIONS
        assert 0 <= emotion.intensity <= 1
        assert -1 <= emotion.mood <= 1
    assert causes(first.out).count("final") == 1
    assert "note" in causes(first.out[:-2])


@pytest.mark.parametrize("model", MODELS)
def test_an_unexpectedly_good_move_surprises_it(model):
    emotion = Game(model).move(0.6)
    assert (emotion.name, emotion.sensation) == ("surprise", "unexpected_reward")
    assert Game(model).move(0.02).name != "surprise"


@pytest.mark.parametrize("model", ["flame", "neural"])
def test_a_blunder_saddens_a_helper_and_pleases_a_rival(model):
    helper, rival = Game(model).move(-0.7), Game(model, "neutral").move(-0.7)
    assert (helper.name, helper.sensation) == ("pity", "unexpected_punishment")
    assert (rival.name, rival.sensation) == ("gloating", "unexpected_reward")
    assert helper.mood < -0.4 < 0.4 < rival.mood


@pytest.mark.parametrize("model", MODELS)
def test_distress_ends_the_rivalry_while_it_lasts(model):
    game = Game(model, "neutral")
    game.move(-0.4)
    game.send(Distress(active=True))
    assert not any("gloating" in names(emotion) or emotion.mood > 0 for emotion in game.wait(4))
    game.reply()
    assert game.move(-0.4).sensation.endswith("punishment")
    game.send(Distress(active=False))
    assert game.reply().mood > 0


def test_a_rival_takes_no_notice_of_the_face():
    assert Game(condition="neutral").move(-0.5, 0.05) == Game(condition="neutral").move(-0.5, 0.95)


def test_an_unhappy_face_leaves_no_room_for_small_joys():
    assert "joy" in names(Game().move(0.0, 0.8)) - names(Game().move(0.0, 0.1))


def test_valence_may_come_first_late_or_never():
    game = Game()
    assert game.send(Valence(turn=1, purpose="turn", p=0.5)) == []
    assert causes(game.send(game.situation(0))) == ["child_move"]
    game.reply()
    assert game.send(game.situation(0)) + game.send(Valence(turn=2, purpose="stream", p=0.5)) == []
    assert causes(game.wait(0.31)) == ["child_move"]
    assert game.send(Valence(turn=2, purpose="turn", p=0.5)) + game.send(game.situation(0)) == []


@pytest.mark.parametrize("order", ["PSV", "PVS", "SPV", "SVP", "VSP", "VPS"])
def test_the_end_follows_the_move_that_caused_it(order):
    game = Game()
    steps = {
        "P": lambda: game.end("child_move"),
        "S": lambda: game.send(game.situation(1, final=True)),
        "V": lambda: game.send(Valence(turn=1, purpose="turn", p=0.5)),
    }
    assert causes(out for step in order for out in steps[step]()) == ["child_move", "end", "note", "final"]
    assert game.end() == []


def test_the_end_does_not_wait_for_ever():
    game = Game()
    assert game.end("child_move") == []
    assert causes(game.wait(5)) == ["end", "note", "final"]


@pytest.mark.parametrize("model", MODELS)
def test_it_ticks_only_while_something_fades(model):
    game = Game(model)
    game.move(-0.8)
    fading = game.wait(200)
    assert set(causes(fading)) == {"decay"}
    assert (fading[-1].name, game.stage.deadline) == ("neutral", None)


def test_a_move_that_was_taken_back_is_forgotten():
    game = Game()
    game.move(-0.8)
    assert game.reply("takeback").mood > -0.2
    game.state = 0.0
    emotion = game.move(0.0)
    assert (emotion.sensation, "surprise" in names(emotion)) == ("neutral", False)


def test_in_a_quick_game_the_emotion_answers_the_latest_move():
    game = Game()
    game.wait = lambda seconds: []
    game.move(0.8), game.reply()
    assert game.move(-0.35).name == "pity"


def habit(model):
    """The notes on a child whose every second move is a blunder."""
    game = Game(model)
    for change in [0.0, -0.5] * 6:
        game.state = 0.0
        game.move(change), game.reply()
    return game.notes()


@pytest.mark.parametrize("model", ["flame", "neural"])
def test_it_learns_what_this_child_does_next(model):
    notes = habit(model)
    stranger, relieved, right = Game(model), Game(model, notes=notes), Game(model, notes=notes)
    for game in (stranger, relieved, right):
        game.move(0.0)
    assert "fear" not in names(stranger.reply())
    assert relieved.reply().name == right.reply().name == "fear"
    assert names(relieved.move(0.0)) & {"relief", "fear", "hope"} == {"relief"}
    assert names(right.move(-0.5)) & {"fears_confirmed", "fear", "hope"} == {"fears_confirmed"}


def test_a_hope_that_fails_is_a_disappointment_and_none_outlives_the_game():
    game = Game()
    for _ in range(6):
        game.state = 0.0
        game.move(0.3), game.reply()
    assert "disappointment" in names(game.move(-0.5))
    assert "hope" in names(game.reply())
    assert not names(game.end(winner="none")[0]) & {"hope", "fear"}


def test_the_childs_face_teaches_it_shame_at_a_capture():
    game = Game()
    for _ in range(3):
        game.move(0.0, 0.8), game.reply(captured="pawn")
        game.move(0.0, 0.4), game.reply()
    game.move(0.0, 0.8)
    assert "shame" in names(game.reply(captured="pawn"))


def test_a_lost_piece_brings_back_what_followed_before():
    game = Game()
    game.move(-0.6, captures=Captures(robot="knight"))
    game.wait(60)
    assert any("conditioned on pity" in feeling.why for feeling in game.reply(captured="knight").feelings)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("data", ["{", "[1]", '{"format":"flame experience","version":99}'])
def test_an_unreadable_note_is_left_alone(model, data):
    keys = ["appraisal.emotivector", f"appraisal.{model}"]
    game = Game(model, notes=[Note(key=key, data=data) for key in keys])
    game.move(0.1)
    assert game.notes() == [Note(key=key, data="") for key in keys]


def test_a_lab_can_bring_its_own_goals(tmp_path):
    goals = tmp_path / "goals.yaml"
    goals.write_text("goals: {calm: 1}\nevents: {blunder: {impact: {calm: 1}}}")
    assert Game(goals=str(goals)).move(-0.6).name == "joy"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("goals: {}\nevents: {blundr: {}}", "no event 'blundr'"),
        ("goals: {}\nevents: {}\nvariables: [mood]", "no variable 'mood'"),
        ("goals: {}\nevents: {}\nliking: {Child: 1}", "'Child'. Did you mean 'child'"),
        ("goals: {}\nevents: {blunder: {by: SELF}}", "'SELF'. Did you mean 'self'"),
        ("goals: {}\nevents: {blunder: {fortune: {chlid: -1}}}", "'chlid'. Did you mean 'child'"),
        ("goals: {a: .nan}\nevents: {}", "finite"),
        ("", "missing required field `goals`"),
    ],
)
def test_faulty_goals_name_the_file_and_the_fault(tmp_path, text, message):
    (tmp_path / "goals.yaml").write_text(text)
    with pytest.raises(InputError, match=f"goals.yaml.*{message}"):
        Game(goals=str(tmp_path / "goals.yaml"))


def test_faulty_weights_name_the_file():
    with pytest.raises(InputError, match=r"goals\.yaml: not a usable neural personality"):
        Game("neural", weights=str(config_path("appraisal", "goals.yaml")))


def test_the_neural_model_runs_on_numpy_alone():
    code = (
        "import sys; from behaviour.appraisal.catalogue import *; from behaviour.appraisal.stage import *;"
        "settings, start = AppraisalSettings(model='neural'), GameStart();"
        "AppraisalStage(settings, start, ChosenModel(settings, start, PartFactory())).step(start);"
        "sys.exit(bool({'scipy', 'sklearn', 'matplotlib'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_good_move_that_costs_a_little_is_no_punishment():
    assert Game().move(-0.08).sensation == "neutral"


def test_a_game_can_bring_all_nine_sensations():
    steps, sensed = (-0.45, -0.1, 0.0, 0.1, 0.45), set()
    for first, second in [(a, b) for a in (-0.45, 0.0, 0.45) for b in steps]:
        game = Game()
        game.move(first), game.reply()
        sensed.add(game.move(second).sensation)
    assert sensed == set(SENSATIONS)
