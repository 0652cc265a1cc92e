"""What the buddy feels and shows, through both stages, against what the game and the child call for."""

import random
from dataclasses import replace

import chess
import pytest

import buddy_types as bt
from behaviour.appraisal.games import messages, synthetic_game
from behaviour.appraisal.settings import AppraisalSettings
from companion.bench import feelings
from companion.bench.feelings import MODELS, PLEASED, play, smile
from companion.settings import Settings
from emotion_core import POSITIVE

every_model = pytest.mark.parametrize("model", MODELS)


class Story:
    """A game's inputs, told a step at a time."""

    def __init__(self):
        self.inputs, self.t, self.turn, self.state = [], 0.0, 1, 0.0

    def add(self, message, after=0.0):
        self.t += after
        self.inputs.append(replace(message, turn=self.turn, stamp=bt.Stamp(t=self.t)))
        return self

    def move(self, state, face=None, confidence=0.9, **more):
        change, self.state = state - self.state, state
        loss = max(0.0, -change)
        judged = {"loss": loss, "judgement": "blunder" if loss >= 0.3 else "good"} | more
        self.add(bt.Situation(ply=self.turn, move="", fen="", state=state, evolution=change, **judged), 8)
        seen = {} if face is None else {"face": True, "confidence": confidence, "from_face": face}
        return self.add(bt.Valence(purpose="turn", p=0.5 + 0.4 * state, **seen))

    def reply(self, change="robot_move", **more):
        self.turn += 1
        return self.add(bt.Position(**{"status": "child", "change": change} | more), 1)

    def moves(self, *states, **more):
        for state in states:
            self.move(state, **more).reply()
        return self

    def end(self, winner, reason, change="end"):
        return self.reply(change, status="over", outcome=bt.Outcome(winner=winner, reason=reason))

    def told(self, model="flame", notes=None, start=None, **settings):
        appraisal = AppraisalSettings(model=model, **settings)
        return play(Settings(appraisal=appraisal), self.inputs, {} if notes is None else notes, start)


def leads(*moments):
    return {emotion.name for moment in moments for emotion in moment.emotions}


def widest(*moments):
    return max(smile(face.pose) for moment in moments for face in moment.faces)


@every_model
def test_quiet_moves_in_a_lost_game_bring_fear_and_sorrow_and_no_pleasure(model):
    lost = Story().moves(0, 0.1, 0.1, 0, -0.5, -0.65, -0.66, -0.7, -0.85, -0.85, -0.95, -0.95).told(model)[6:]
    assert "fear" in leads(*lost) and {"pity", "distress"} & leads(*lost) and not leads(*lost) & POSITIVE
    assert widest(*lost) <= 0


@every_model
@pytest.mark.parametrize("anticipation", ["change", "level"])
@pytest.mark.parametrize("before", [(0.3, 0.6, 0.9, 1.0), (-0.9, -0.9, 0.0), (-0.9, -0.7, -0.62), (-0.97,)])
def test_it_never_smiles_from_a_forced_mate_to_long_after_the_end(model, anticipation, before):
    story = (
        Story().moves(*before).move(-1, mate=-4).reply(captured="rook").move(-1, mate=-3).reply("takeback")
    )
    story.move(-1, mate=-2, captures=bt.Captures(child="queen")).reply(gift=True)
    story.add(bt.Concern(kind="away"), 30).add(bt.Concern(), 10).move(-1, 0.95, mate=-1)
    mated = story.end("robot", "checkmate", "robot_move").told(model, anticipation=anticipation)[-4:]
    assert widest(*mated) <= 0 and not leads(*mated) & POSITIVE


@every_model
def test_it_never_smiles_during_a_forced_mate_in_made_up_games_with_faces_and_help(model):
    notes, mated = {}, []
    for seed in range(8):
        rng = random.Random(seed)
        inputs = messages(synthetic_game(rng, 0.2)[:40], rng, helps=True)
        moments = play(Settings(appraisal=AppraisalSettings(model=model)), inputs, notes)
        undone = [m for m in moments if "takeback" in {emotion.cause for emotion in m.emotions}]
        mated += [m for m in moments if (m.situation.mate or 0) < 0 and m not in undone]
    assert len(mated) > 10 and widest(*mated) <= 0


@every_model
def test_a_mate_that_nobody_foresaw_is_no_joy(model):
    last = Story().moves(0.5, 0.7).move(0.9).end("robot", "checkmate", "robot_move").told(model)[-1]
    assert last.emotions[-1].mood < 0 and smile(last.faces[-1].pose) <= 0


@every_model
def test_a_game_from_a_set_position_begins_with_no_pleasure(model):
    start = bt.GameStart(setup=bt.Setup(fen="7k/8/8/8/8/1r6/r7/7K b - - 0 1"))
    assert widest(Story().reply().move(-1, mate=-1).told(model, start=start)[0]) <= 0


@every_model
def test_it_admires_a_good_defence_and_is_relieved_only_once_the_game_is_open(model):
    *_, defence, nearly, lost, saved = Story().moves(0, -0.9, -0.9, -0.8, -0.5, -0.7, 0.1).told(model)
    assert (defence.emotions[0].name, saved.emotions[0].name) == ("admiration", "relief")
    assert "relief" not in leads(defence, nearly, lost)


def test_a_piece_thrown_away_in_a_lost_game_is_no_sound_move():
    why = Story().moves(-0.9).move(-0.98).told()[-1].emotions[0].feelings
    assert any("mistake by child" in feeling.why for feeling in why)


@every_model
def test_a_rival_that_is_being_beaten_is_not_pleased(model):
    story = Story().moves(0, 0, 0.7, 0.9, 0.9).move(0.75, judgement="inaccuracy").reply(captured="rook")
    beaten = story.move(1, mate=2).reply(captured="queen").told(model, rival=True)[4:]
    assert not leads(*beaten) & POSITIVE and widest(beaten[-1]) <= 0


@every_model
@pytest.mark.parametrize("state", [0.9, 1.0])
@pytest.mark.parametrize("before", [0.0, 0.9])
def test_a_child_who_looks_upset_a_queen_up_gets_pity_and_no_smile(model, before, state):
    story = Story().moves(before, before).moves(state, state, face=0.15)
    *_, first, second, cheered = story.moves(state, face=0.7).told(model)
    assert first.emotions[0].name == "pity" and not leads(first, second) & {*POSITIVE, "surprise"}
    assert widest(first, second) <= 0 < widest(cheered)
    assert leads(story.told(model, shares_upset=False)[-2]) & PLEASED


def test_a_face_that_is_barely_seen_does_not_count_as_upset():
    assert leads(Story().moves(0.9, 0.9, face=0.15, confidence=0.3).told()[-1]) & PLEASED


@every_model
def test_it_feels_for_a_child_who_becomes_upset_between_moves(model):
    story = (
        Story().moves(0.9, 0.9).add(bt.Concern(kind="upset"), 3).add(bt.Concern(kind="upset", words=True), 4)
    )
    emotions = story.add(bt.Concern(), 60).told(model)[-1].emotions
    [concern] = [emotion for emotion in emotions if emotion.cause == "concern"]
    assert concern.name == "pity" and concern.mood < 0 < emotions[-1].mood


def test_one_frown_does_not_spoil_her_win_and_no_fear_follows_the_end():
    won = Story().move(0.9, face=0.2).end("child", "resignation").told()[-1]
    assert "happy_for" in leads(won)
    lost = Story().move(-0.9).end("robot", "resignation").add(bt.Concern(kind="upset"), 60).told()[-1]
    assert lost.emotions[-1].name == "neutral"


def test_a_face_that_clears_between_moves_lifts_the_mood():
    calm = bt.Valence(purpose="stream", p=0.8, face=True, confidence=0.9, from_face=0.6)
    emotions = Story().moves(0.9, face=0.2).add(calm, 60).told()[-1].emotions
    assert emotions[-2].mood < 0 < emotions[-1].mood


@every_model
def test_a_failed_puzzle_gets_gentle_sympathy(model):
    def ending(reason, **settings):
        emotions = Story().move(-0.4, loss=1.3).end("none", reason).told(model, **settings)[-1].emotions
        return next(emotion for emotion in emotions if emotion.cause == "end")

    failed = ending("failed")
    assert failed.name == "pity" and 0.15 < failed.intensity < 0.55
    assert failed.mood > ending("abandoned").mood
    if model != "bayesact":
        assert ending("failed", rival=True).name != "gloating"


@every_model
def test_feelings_show_in_the_mood_at_the_same_score(model):
    risen = Story().moves(-0.6, -0.4, -0.2, 0).told(model)[-1].emotions[0]
    fallen = Story().moves(0.9, 0.6, 0.3, 0).told(model)[-1].emotions[0]
    assert risen.mood - fallen.mood > 0.3


@pytest.mark.parametrize(("then", "name"), [(0.0, "pride"), (-0.5, "shame")])
def test_action_values_make_it_proud_of_a_gift_that_helps_this_child(then, name):
    story = Story()
    for _ in range(2):
        story.move(0).reply(gift=True).move(then).reply()
    felt = story.move(0).reply(gift=True).told()[-1].emotions
    reply = next(emotion for emotion in felt if emotion.cause == "robot_move")
    assert {feeling.name: feeling.intensity for feeling in reply.feelings}[name] > 0.3


def test_conditioning_leads_when_it_takes_a_piece_whose_loss_has_shaken_this_child():
    def after(state):
        notes = {}
        Story().move(state, captures=bt.Captures(robot="pawn")).end("none", "script").told(notes=notes)
        emotions = Story().move(0).reply(captured="pawn").told(notes=notes)[-1].emotions
        return next(emotion for emotion in emotions if emotion.cause == "robot_move").name

    assert after(-0.5) == "pity" != after(0.0)


@every_model
@pytest.mark.parametrize(
    ("line", "pitied"),
    [
        ("e4 e5 Qh5 Nf6 a3 Nxh5", True),
        ("e4 e5 Nc3 Bb4 a3 Bxc3", False),  # she can take back
        ("d4 e6 Bg5 Be7 Bxe7 Qxe7", False),  # it takes back
        ("e4 e5 Qh5 Nc6 Qxe5+ Nxe5", True),  # it takes back far more
    ],
)
def test_an_even_trade_is_no_loss(model, line, pitied):
    board, taken = chess.Board(), []
    for san in line.split():
        victim = board.piece_type_at(board.parse_san(san).to_square)
        taken.append(victim and chess.piece_name(victim))
        board.push_san(san)
    moves = tuple(move.uci() for move in board.move_stack)
    story = Story().move(0, captures=bt.Captures(child=taken[-2]))
    story.inputs[0] = replace(story.inputs[0], move=moves[-2])
    emotions = story.reply(moves=moves, fen=board.fen(), captured=taken[-1]).told(model)[-1].emotions
    reply = next(emotion for emotion in emotions if emotion.cause == "robot_move")
    assert any(feeling.name == "pity" and feeling.intensity > 0.1 for feeling in reply.feelings) == pitied


def test_the_targets_hold_on_a_few_real_games(data):
    games = feelings.real_games(data / "games.pgn", 4, both_sides=True)
    moments = feelings.moments_of(AppraisalSettings(), games)
    lost = [moment for moment in moments if moment.situation.state <= -0.6]
    assert len(lost) > 20 and not leads(*lost) & PLEASED
