from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

import buddy_types as bt
from companion.offline.session import OfflineSession
from companion.settings import load_settings
from companion.web.latest import Latest
from companion.web.views import view
from tests.companion.web.rig import position


def after(*messages):
    latest = Latest()
    for message in messages:
        latest = latest.after(message, 0.0)
    return latest


@given(st.permutations([0, 0, 1, 1, 1, 2, 2, 3, 4]))
def test_history_in_any_order_across_topics_gives_the_latest_game(order):
    topics = [
        [bt.GameStart(game=1), bt.GameStart(game=2, setup=bt.Setup(child="Rui"))],
        [position("d2d4"), position(game=2), position("e2e4", game=2)],
        [bt.Speech(game=1, kind="hint", text="old"), bt.Speech(game=2, kind="greeting", text="new")],
        [bt.Review(game=1, pgn="old")],
        [bt.Distress(game=1, active=True)],
    ]
    state = view("operator", after(*(topics[topic].pop(0) for topic in order)), 0.0)
    assert (state["game"]["child"], state["game"]["moves"]) == ("Rui", ("e2e4",))
    assert [caption["text"] for caption in state["captions"]] == ["new"]
    assert (state["review"], state["distress"]) == (None, False)


def test_a_position_is_never_shown_with_another_games_child():
    latest = after(bt.GameStart(game=1), position("d2d4"), position(game=2))
    assert latest.game.position.game == 1


def test_history_is_bounded_and_captions_keep_their_numbers():
    said = [bt.Speech(game=1, kind="move", text=str(n)) for n in range(1, 501)]
    captions = view("child", after(bt.GameStart(game=1), position(), *said), 0.0)["captions"]
    assert len(captions) < 50
    assert all(caption["id"] == int(caption["text"]) for caption in captions)


def test_a_line_that_is_not_legal_leaves_its_words():
    speech = bt.Speech(game=1, kind="hint", text="Look", fen=bt.START_FEN, line=("e2e5",))
    [caption] = view("child", after(bt.GameStart(game=1), position(), speech), 0.0)["captions"]
    assert (caption["text"], caption["line"]) == ("Look", None)


def test_captures_include_en_passant():
    latest = after(bt.GameStart(game=1), position("e2e4 a7a6 e4e5 d7d5 e5d6 d8d6"))
    assert view("child", latest, 0.0)["game"]["taken"] == ["p", "P"]


def test_the_clock_runs_between_positions_unless_paused():
    for paused, left in ((False, 50.0), (True, 60.0)):
        latest = after(bt.GameStart(game=1), position(seconds_left=60.0, paused=paused))
        assert view("child", latest, 10.0)["game"]["seconds_left"] == left


def test_a_silent_node_goes_stale():
    latest = after(bt.Health(node="face", level="warn", text="dim"))
    assert [view("operator", latest, now)["health"][0]["level"] for now in (2.9, 3.1)] == ["warn", "stale"]


def test_the_neutral_condition_has_no_praise_in_its_review():
    start = bt.GameStart(game=1, setup=bt.Setup(condition="neutral"))
    latest = after(start, position(), bt.Review(game=1, best_text="Lovely", practise_text="Forks", pgn="*"))
    assert view("child", latest, 0.0)["review"] == {"best": "", "line": None, "practise": "", "pgn": True}


class Screen:
    """The words on the child's page, in a game through all the stages."""

    def __init__(self, session):
        self.session, self.heard = session, []

    def after(self, *messages, seconds=3):
        for message in messages:
            send = self.session.start if isinstance(message, bt.Setup) else self.session.feed
            self.heard += send(message) + self.session.wait(seconds)
        captions = view("child", after(*self.heard), self.session.now)["captions"]
        return [caption["text"] for caption in captions if not caption["gone"]]


@pytest.fixture
def screen(tmp_path):
    (tmp_path / "set.pgn").write_text(
        '[FEN "2r3k1/pp3ppp/8/3N4/8/7P/PP3PP1/6K1 w - - 0 1"]\n\n1. Ne7+ {A fork!} Kf8 {Go on.} 2. Nxc8 *\n\n'
        '[Themes "exact"]\n[FEN "4k3/pppp4/8/8/8/8/PPPP4/4K2R w K - 0 1"]\n\n1. O-O *\n'
    )
    settings = load_settings(overrides=["play.seed=1", f"play.exercises={tmp_path / 'set.pgn'}"])
    with closing(OfflineSession(settings, tmp_path / "profiles.sqlite")) as session:
        yield Screen(session)


def test_a_teachers_comment_is_shown_once(screen):
    assert screen.after(bt.Setup(child="Ana", exercise="set-1"), bt.Move(uci="d5e7")) == ["A fork!", "Go on."]


def test_a_teacher_can_ask_for_her_own_move(screen):
    assert "not the move" in screen.after(bt.Setup(child="Ana", exercise="set-2"), bt.Move(uci="h1h7"))[-1]


def test_a_question_leaves_once_it_is_answered(screen):
    start = bt.Setup(child="Ana", level=10, fen="4k3/pp3ppp/2n5/8/8/2N2N2/PPP2PPP/R1BQK2R w KQ - 0 1")
    asked = screen.after(start, bt.Command(name="override", value="scaffold"), bt.Move(uci="d1d8"))
    assert asked[-1].endswith("?")
    left = screen.after(bt.Command(name="decline"))
    assert left and asked[-1] not in left
    stopped = screen.after(bt.Command(name="stop"))[-1]
    assert stopped not in screen.after(bt.Command(name="resume"))
