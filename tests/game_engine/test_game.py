import dataclasses

import chess
import pytest
from hypothesis import given
from hypothesis import strategies as st

import buddy_types as bt
from game_engine.game import GameStage
from game_engine.referee.settings import GameSettings


class Game:
    def __init__(self, moves=(), first_turn=0, **setup):
        start = bt.GameStart(game=1, turn=first_turn, setup=bt.Setup(**setup), moves=moves)
        self.stage, self.now, self.sent = GameStage(GameSettings(), start, ["weak_move"]), 100.0, []
        self.give(start)

    def last(self, kind):
        return next(m for m in reversed(self.sent) if isinstance(m, kind))

    @property
    def position(self):
        return self.last(bt.Position)

    def give(self, message):
        outputs = list(self.stage.step(dataclasses.replace(message, stamp=bt.Stamp(t=self.now))))
        self.sent += outputs
        return outputs

    def wait(self, seconds):
        until = self.now + seconds
        while self.stage.deadline is not None and self.stage.deadline <= until:
            self.now = max(self.now, self.stage.deadline)
            self.give(bt.Tick())
        self.now = until

    def move(self, uci):
        return self.give(bt.Move(turn=self.position.turn, uci=uci))

    def command(self, name):
        return self.give(bt.Command(turn=self.position.turn, name=name))

    def play(self, uci, reply=None, state=0.0, gift=None, loss=0.0, **act):
        turn = self.position.turn
        self.move(uci)
        self.give(bt.Verdict(turn=turn, state=state, start_state=0.1, loss=loss, judgement="good", best=uci))
        self.give(bt.Advice(turn=turn, reply=reply, gift=gift))
        self.give(bt.Act(turn=turn, **act))
        self.wait(1.0)
        return self.last(bt.Situation)


def test_situations_are_from_the_childs_side():
    game = Game()
    assert game.play("e2e4", "d7d5", state=0.3).evolution == pytest.approx(0.2)
    second = game.play("e4d5", "d8d5", state=0.1)
    assert (second.ply, second.captures, second.evolution) == (
        3,
        bt.Captures(child="pawn"),
        pytest.approx(-0.2),
    )
    assert game.play("b1c3", "d5a5").captures == bt.Captures(robot="pawn")


def test_the_buddy_opens_for_a_child_with_black():
    game = Game(side="black")
    assert game.position.status == "robot"
    game.give(bt.Advice(turn=0, reply="d2d4"))
    game.wait(1.0)
    assert game.play("d7d5", "c2c4").ply == 2


@pytest.mark.parametrize(
    ("fen", "uci", "captured", "played"),
    [
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2", "e5d6", "pawn", "e5d6"),
        ("4k3/p7/8/8/8/8/8/4K2R w K - 0 1", "e1h1", None, "e1g1"),
        ("3rk3/2P4p/8/8/8/8/P7/4K3 w - - 0 1", "C7D8N", "rook", "c7d8n"),
    ],
)
def test_special_moves(fen, uci, captured, played):
    situation = Game(fen=fen).play(uci)
    assert (situation.captures.child, situation.move) == (captured, played)


@pytest.mark.parametrize("uci", ["e2e5", "0000", "", "e7e5", "Q@e4", "e2e4q", "x" * 999])
def test_an_illegal_move_changes_nothing(uci):
    game = Game()
    (refusal,) = game.move(uci)
    assert refusal.code == "illegal"
    assert game.move("e2e4")[0].moves == ("e2e4",)


def test_a_promotion_must_name_its_piece():
    assert Game(fen="4k3/P7/8/8/8/8/8/4K3 w - - 0 1").move("a7a8")[0].code == "illegal"


def test_a_take_back_gets_a_new_turn_and_the_old_one_is_stale():
    game = Game()
    game.play("f2f3", "e7e5", takeback=True)
    assert game.position.offer == "takeback"
    game.command("accept")
    assert (game.position.moves, game.position.turn) == ((), 2)
    assert game.give(bt.Move(turn=1, uci="e2e4"))[0].code == "stale"
    assert game.give(bt.Command(turn=1, name="accept"))[0].code == "stale"
    assert game.play("e2e4", "e7e5").ply == 1


@pytest.mark.parametrize("answer", [lambda game: game.command("decline"), lambda game: game.wait(26)])
def test_a_declined_or_lapsed_take_back_lets_the_game_go_on(answer):
    game = Game()
    game.play("f2f3", "e7e5", takeback=True)
    answer(game)
    assert game.position.moves == ("f2f3", "e7e5")


def test_a_move_undone_on_the_board_is_still_judged_once():
    game = Game()
    game.move("f2f3")
    assert game.command("takeback") == []
    outputs = game.give(bt.Verdict(turn=1, state=0, start_state=0, loss=0, judgement="good", best="e2e4"))
    assert [type(m) for m in outputs] == [bt.Situation, bt.Position]
    assert game.position.moves == ()


def test_the_weak_move_is_played_when_chosen():
    game = Game()
    game.play("e2e4", "e7e5", gift="b7b5", strategy="weak_move")
    assert (game.position.moves[-1], game.position.gift) == ("b7b5", True)


def test_a_script_is_not_changed_by_strategies():
    game = Game(script=("f2f3", "e7e5", "g2g4"))
    game.play("f2f3", "d7d5", gift="b7b5", strategy="weak_move", takeback=True)
    assert game.move("a2a3")[0].code == "not_now"
    game.play("g2g4", "d8h4")
    assert game.position.moves == ("f2f3", "e7e5", "g2g4")
    assert game.position.outcome == bt.Outcome(winner="none", reason="script")


def test_the_game_goes_on_with_no_engine_and_no_empathy():
    game = Game(fen="4k3/8/8/3q4/8/8/4P3/4K3 w - - 0 1")
    game.move("e2e4")
    game.wait(17)
    assert game.last(bt.Situation).state < -0.8
    assert game.position.moves == ("e2e4", "d5e4")


@pytest.mark.parametrize(
    ("fen", "uci", "winner", "reason"),
    [
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "a1a8", "child", "checkmate"),
        ("7k/8/5K2/6Q1/8/8/8/8 w - - 0 1", "g5g6", "draw", "stalemate"),
        ("7k/8/8/8/8/8/4r3/4K3 w - - 0 1", "e1e2", "draw", "insufficient_material"),
        ("7k/8/8/8/8/8/8/R3K3 w - - 99 80", "a1a2", "draw", "fifty_moves"),
    ],
)
def test_endings(fen, uci, winner, reason):
    game = Game(fen=fen)
    assert game.play(uci).final
    assert game.position.outcome == bt.Outcome(winner=winner, reason=reason)


def test_threefold_repetition_draws_unless_a_script_plays_on():
    shuffle = ("g1f3", "g8f6", "f3g1", "f6g8") * 2
    for script, over in (((), True), ((*shuffle, "e2e4"), False)):
        game = Game(script=script)
        for move, reply in zip(shuffle[::2], shuffle[1::2], strict=True):
            game.play(move, reply)
        assert (game.position.status == "over") == over


@pytest.mark.parametrize(
    ("state", "winner", "offer"), [(0.6, "child", ""), (0.0, None, "draw"), (-0.6, None, "draw")]
)
def test_at_the_time_limit_the_buddy_resigns_if_behind_or_offers_a_draw(state, winner, offer):
    game = Game(minutes=1)
    game.play("e2e4", "e7e5", state=state)
    game.wait(60)
    assert (game.position.outcome and game.position.outcome.winner, game.position.offer) == (winner, offer)


def test_a_blunder_that_was_taken_back_does_not_count_at_the_time_limit():
    game = Game(minutes=1)
    game.play("f2f3", "e7e5", state=-0.3, loss=1.0, takeback=True)
    game.command("accept")
    game.wait(60)
    assert game.position.outcome == bt.Outcome(winner="child", reason="time", on_time=True)


def test_a_stop_holds_the_clock_the_reply_and_moves():
    game = Game(minutes=1)
    game.give(bt.Command(turn=99, name="stop"))
    game.wait(600)
    assert game.move("e2e4")[0].code == "not_now"
    assert game.command("resume")[0].seconds_left == pytest.approx(60)


@pytest.mark.parametrize(("state", "change"), [(-0.7, "draw_refused"), (0.0, "end")])
def test_the_buddy_takes_a_draw_unless_it_is_ahead(state, change):
    game = Game()
    game.play("e2e4", "e7e5", state=state)
    assert game.command("draw")[0].change == change


def test_a_resumed_game_keeps_its_moves_and_uses_new_turn_ids():
    game = Game(moves=("e2e4", "e7e5"), first_turn=7)
    situation = game.play("g1f3", "b8c6")
    assert (situation.turn, situation.ply) == (8, 3)


COMMANDS = ["accept", "decline", "takeback", "stop", "resume", "draw"]


@given(st.lists(st.integers(0, 60) | st.sampled_from([*COMMANDS, "wait", "act"]), max_size=60))
def test_whatever_comes_the_position_is_legal_and_each_move_is_judged_once(inputs):
    game = Game(minutes=1)
    for item in inputs:
        moves = list(chess.Board(game.position.fen).legal_moves)
        if item == "wait":
            game.wait(11)
        elif item == "act":
            game.give(bt.Act(turn=game.position.turn, takeback=True))
        elif item in COMMANDS:
            game.command(item)
        elif moves:
            game.move(moves[item % len(moves)].uci())
    game.wait(11)
    board = chess.Board()
    for uci in game.position.moves:
        board.push_uci(uci)
    assert board.fen() == game.position.fen
    played = [m.turn for m in game.sent if isinstance(m, bt.Position) and m.change == "child_move"]
    assert [m.turn for m in game.sent if isinstance(m, bt.Situation)] == played == sorted(set(played))


QUEEN_DOWN = ("e2e4", "e7e5", "d1h5", "b8c6", "h5e5", "c6e5")


def test_a_resumed_game_is_judged_before_her_first_move():
    assert Game(moves=QUEEN_DOWN, first_turn=4).command("draw")[0].change == "draw_refused"
    game = Game(moves=QUEEN_DOWN[:-1], first_turn=4, side="black", minutes=1)
    game.give(bt.Hint(turn=game.position.turn, move="c6e5", motif=None, steps=(), state=0.9))
    game.wait(60)
    assert game.position.outcome.winner == "child"
