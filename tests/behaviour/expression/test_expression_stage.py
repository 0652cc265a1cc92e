import itertools
import math
from dataclasses import astuple

import pytest

import buddy_types as bt
from behaviour.expression.poses import read_poses, shipped_poses
from behaviour.expression.settings import ExpressionSettings
from buddy_types.resources import config_path
from tests.behaviour.stage_driver import Driver, ended, position, start

SENSATIONS = ["neutral"] + [
    f"{size}_{kind}"
    for size in ("stronger", "expected", "weaker", "unexpected")
    for kind in ("reward", "punishment")
]
EMOTIONS = [
    *("joy", "distress", "happy_for", "pity", "gloating", "resentment", "hope", "fear", "satisfaction"),
    *("fears_confirmed", "relief", "disappointment", "pride", "shame", "admiration", "reproach"),
    *("gratification", "remorse", "gratitude", "anger", "love", "hate", "surprise"),
]


def face(**setup):
    return Driver("expression", ExpressionSettings(), start(**setup))


def reaction(run, **felt):
    (shown,) = run.give(bt.Emotion(turn=3, cause="child_move", **felt))
    assert (shown.cause, shown.turn) == ("reaction", 3)
    return shown


def smile(shown):
    return (shown.pose.lip_upper_left + shown.pose.lip_upper_right) / 2


def test_the_nine_sensations_look_different():
    shown = [reaction(face(), sensation=name) for name in SENSATIONS]
    assert [each.name for each in shown] == SENSATIONS
    poses = [astuple(each.pose) for each in shown] + [astuple(bt.Pose())]
    assert min(math.dist(a, b) for a, b in itertools.combinations(poses, 2)) > 0.6


@pytest.mark.parametrize("name", EMOTIONS)
def test_even_a_faint_emotion_can_be_seen(name):
    (shown,) = face().give(bt.Emotion(cause="robot_move", name=name, intensity=0.1))
    assert (shown.cause, shown.name) == ("emotion", name)
    assert max(map(abs, astuple(shown.pose))) > 0.2


def test_mood_shows_in_reactions_and_between_moves():
    good, bad = face(), face()
    assert smile(reaction(good, mood=0.8)) > 0.2 > -0.2 > smile(reaction(bad, mood=-0.8))
    assert min(map(smile, good.wait(30))) > 0.2 > -0.2 > max(map(smile, bad.wait(30)))


def test_nothing_covers_a_fresh_reaction():
    run = face()
    run.wait(1.9)
    reaction(run, sensation="unexpected_reward")
    assert (
        run.wait(1) + run.give(bt.Emotion(cause="robot_move", name="hope", intensity=0.5)) + run.wait(0.9)
        == []
    )
    assert [shown.name for shown in run.wait(0.2)] == ["hope"]


def test_it_blinks_and_looks_about_every_two_seconds():
    run = face()
    run.give(position(1, "child", "start"))
    idle = run.wait(200)
    assert 85 < len(idle) < 115
    assert {shown.name for shown in idle} == {
        "blink",
        "look_at_board",
        "look_at_child",
        "look_left",
        "look_right",
    }
    assert any(shown.blink for shown in idle)


def test_it_rests_while_paused_and_lives_on_after_the_game():
    run = face()
    reaction(run, sensation="stronger_reward")
    resting = run.give(
        position(1, "child", "stop", paused=True), bt.Emotion(cause="end", name="joy")
    ) + run.wait(20)
    assert resting[0].t == 0
    assert {(shown.cause, shown.pose) for shown in resting} == {("rest", bt.Pose())}
    assert reaction(run, sensation="stronger_reward").pose == bt.Pose()
    run.give(ended(1))
    assert {shown.cause for shown in run.wait(20)} == {"idle"}


@pytest.mark.parametrize("sensation", SENSATIONS)
def test_distress_stops_competitive_faces_at_once(sensation):
    run, glee = face(condition="neutral"), {"name": "gloating", "intensity": 1.0, "mood": 1.0}
    assert smile(reaction(run, sensation="stronger_reward", **glee)) > 0.5
    shown = [*run.give(bt.Distress(active=True)), reaction(run, sensation=sensation, **glee), *run.wait(20)]
    assert shown[0].t == 0
    assert max(map(smile, shown)) <= 0


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("look_left: {eyes:", "look_left: {eyez:", "unknown joint 'eyez'. Did you mean 'eyes'"),
        ("look_left: {eyes: 0.7", "look_left: {eyes: 7", "from -1 to 1"),
        ("look_left: {eyes: 0.7", "look_left: {eyes: .nan", "finite"),
        ("  concern:", "  worry:", "distress lacks concern"),
    ],
)
def test_a_bad_pose_is_named(tmp_path, old, new, message):
    path = tmp_path / "poses.yaml"
    path.write_text(config_path("poses.yaml").read_text().replace(old, new))
    with pytest.raises(bt.InputError, match=message):
        read_poses(path)


def test_poses_saved_on_windows_read_the_same(tmp_path):
    path = tmp_path / "poses.yaml"
    path.write_text(config_path("poses.yaml").read_text(), encoding="utf-16", newline="\r\n")
    assert read_poses(path) == shipped_poses()


def test_the_face_hides_no_emotion():
    (shown,) = face().give(bt.Emotion(cause="robot_move", name="relief", intensity=0.8, mood=-0.5))
    assert (shown.name, smile(shown) > 0) == ("relief", True)


def test_an_upset_child_gets_concern_at_once_until_it_is_over():
    run = face()
    reaction(run, sensation="stronger_reward", name="joy", intensity=1.0, mood=1.0)
    (first,) = run.give(bt.Concern(kind="upset"))
    assert (first.name, first.pose.brow_left > 0.5) == ("concern", True)
    assert run.give(bt.Concern(kind="upset", words=True)) == []
    assert -0.2 < max(map(smile, [first, *run.wait(20)])) <= 0
    assert [shown.name for shown in run.give(bt.Concern())] == ["joy"]


@pytest.mark.parametrize(("mood", "smiles"), [(0.0, True), (-0.4, False)])
def test_it_looks_invitingly_at_a_child_who_is_away(mood, smiles):
    run = face()
    run.give(position(1, "child", "start"), bt.Emotion(cause="decay", mood=mood))
    shown = [*run.give(bt.Concern(kind="away")), *run.wait(20)]
    assert (shown[0].name, shown[0].t) == ("invite", 0)
    assert all(each.pose.lid_left > 0.5 and each.pose.eye_left == 0 for each in shown)
    assert {smile(each) > 0 for each in shown} == {smiles}
    assert "look_at_board" in {each.name for each in [*run.give(bt.Concern()), *run.wait(20)]}


def test_the_end_of_a_concern_does_not_cover_a_fresh_reaction():
    run = face()
    run.give(bt.Concern(kind="away"))
    reaction(run, sensation="stronger_reward", name="joy", intensity=0.5)
    assert run.give(bt.Concern()) == []
    assert [shown.name for shown in run.wait(2.1)] == ["joy"]


def test_a_paused_face_rests_whatever_the_concern():
    run = face()
    run.give(position(1, "child", "stop", paused=True))
    assert {shown.pose for shown in [*run.give(bt.Concern(kind="upset")), *run.wait(9)]} == {bt.Pose()}


@pytest.mark.parametrize(("winner", "smiles"), [("child", True), ("robot", False)])
def test_an_upset_child_who_wins_gets_a_gentle_smile(winner, smiles):
    run = face()
    run.give(bt.Distress(active=True), ended(1, winner))
    (shown,) = run.give(bt.Emotion(cause="end", name="pity", intensity=0.5))
    assert (smile(shown) > 0) is smiles
