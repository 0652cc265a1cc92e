"""What a child does on the page, in Chromium, against a server that the test feeds."""

import json
import re

import pytest

import buddy_types as bt
from tests.browser import double_tap, play, sit_down, square
from tests.companion.web.rig import position, store_game

expect = pytest.importorskip("playwright.sync_api").expect
MARKUP = "<img src=x> & Zoë"
CASTLING = "r3k2r/8/8/8/8/8/8/R3K2R {} Kq - 0 1"


def moved(moves, turn, **fields):
    return position(moves, turn=turn, status="judging", change="child_move", **fields)


def sent_only(rig, page):
    """All that the page has sent so far. A stop marks the end, so that nothing is still on its way."""
    page.locator("#stop").click()
    messages = []
    while getattr(message := rig.next(), "name", "") != "stop":
        messages.append(getattr(message, "name", message))
    return messages


def test_a_fresh_run_asks_who_plays_and_offers_each_child_only_her_own(serve, tab):
    left = store_game(MARKUP, level=8, side="black")
    rig = serve().start()
    page = tab(rig.url)
    expect(page.get_by_role("heading", name="Who's playing?")).to_be_visible()
    page.get_by_role("button", name=MARKUP).click()
    for label in ("8", "Black"):
        expect(page.get_by_role("radio", name=label, exact=True)).to_be_checked()
    expect(page.locator("#go-on")).to_be_visible()

    page.locator("#someone-else").click()
    sit_down(page, "Rui")
    expect(page.locator("#go-on")).to_be_hidden()
    page.locator("#menu-start").click()
    assert rig.next() == bt.Setup(child="Rui", level=0, side="white")
    rig.start(game=2, child="Rui")
    expect(page.locator("#menu")).to_be_hidden()
    expect(page.locator("#question")).to_be_hidden()
    assert rig.request("/api/unfinished")[1] is None

    page.locator("#who").click()
    sit_down(page, MARKUP)
    page.locator("#go-on").click()
    assert rig.next().resume == left.uid


def test_a_named_child_is_not_asked_who_she_is_but_about_her_own_game(rig, tab):
    left = store_game("Ana")
    store_game("Rui")
    page = tab(rig.url)
    page.get_by_role("button", name="Yes, go on").click()
    assert rig.next().resume == left.uid


def test_a_script_that_moves_answers_the_question_and_a_given_position_outlasts_it(serve, tab):
    fen = CASTLING.format("b")
    rig = serve(f"play.fen={fen}", "play.side=black").start(fen=fen, side="black")
    page = tab(rig.url)
    page.locator("#typed").fill("Ana")
    page.keyboard.press("Enter")
    assert rig.next() == bt.Setup(child="Ana", fen=fen, side="black")
    assert rig.request("/api/move", {"uci": "a8a7"})[0] == 200
    rig.feed(moved("a8a7", 1, start_fen=fen, side="black"))
    expect(page.locator("#menu")).to_be_hidden()


@pytest.mark.parametrize(
    ("side", "rook", "other", "uci"), [("white", "h1", "a1", "e1g1"), ("black", "a8", "h8", "e8c8")]
)
def test_dragging_the_king_onto_its_rook_castles(serve, tab, side, rook, other, uci):
    rig = serve().start(child="Ana", fen=CASTLING.format(side[0]), side=side)
    page = tab(rig.url)
    square(page, uci[:2]).drag_to(square(page, other))
    expect(page.locator("#toast")).to_have_text("That piece can't go there.")
    square(page, uci[:2]).drag_to(square(page, rook))
    assert rig.next().uci == uci


def test_draw_asks_first_and_a_double_tap_counts_once(rig, tab):
    page = tab(rig.url)
    double_tap(page, page.locator("#hint"))
    assert sent_only(rig, page) == ["hint"]
    for button in ("#draw", "#resign"):
        double_tap(page, page.locator(button))
        expect(page.locator("#question")).to_be_visible()
        double_tap(page, page.locator("#decline"))
        expect(page.locator("#actions")).to_be_visible()
    expect(page.locator("#menu")).to_be_hidden()
    assert sent_only(rig, page) == []
    page.locator("#draw").click()
    double_tap(page, page.locator("#accept"))
    assert sent_only(rig, page) == ["draw"]

    double_tap(page, page.locator("#new-game"))
    double_tap(page, page.locator("#names button"))
    double_tap(page, page.locator("#menu-start"))
    page.locator("#menu-start").click()  # and once more, while the buddy is slow to begin
    assert sent_only(rig, page) == [bt.Setup(child="Ana", level=3)]

    rig.start(game=2, child="Ana", fen="7k/3P4/8/8/8/8/8/K7 w - - 0 1")
    double_tap(page, page.locator("[data-square=d7].movable"))
    expect(square(page, "d7")).to_have_class(re.compile("selected"))
    double_tap(page, square(page, "d8"))
    expect(page.locator("#promotion")).to_be_visible()
    double_tap(page, page.get_by_role("button", name="white rook"))
    assert sent_only(rig, page) == [bt.Move(game=2, turn=1, uci="d7d8r")]


def test_a_remark_outlasts_the_reply_and_words_leave_with_their_position(rig, tab):
    page, long = tab(rig.url), "Hello there! " * 60  # a minute's reading, which fills the space
    bubbles, lit = page.locator(".bubble"), page.locator(".lit")
    rig.feed(bt.Speech(kind="greeting", text=long))
    expect(bubbles).to_contain_text(["Hello"])
    rig.feed(bt.Speech(turn=1, kind="hint", text="Look"), bt.Speech(turn=1, kind="hint", text="Look here"))
    expect(bubbles).to_have_text(["Look here"])
    rig.feed(moved("a2a3", 1))
    expect(bubbles).to_have_count(0)

    rig.feed(
        bt.Speech(turn=1, kind="coach", text="Missed", fen=bt.START_FEN, line=("e2e4",), squares=("e4",))
    )
    expect(lit).to_have_attribute("data-square", "e4")
    rig.feed(position("a2a3 e7e5", turn=2), bt.Speech(turn=2, kind="move", text=long))
    rig.skipped += 60
    for _ in range(2):
        expect(square(page, "b2")).to_have_class(re.compile("movable"))
        expect(bubbles).to_have_text(["Missed Show me"])
        expect(lit).to_have_attribute("data-square", "e4")
        page.reload()
    rig.feed(bt.Speech(turn=2, kind="warning", text="Careful"))
    expect(bubbles).to_have_text(["Missed Show me", "Careful"])
    play(page, "b2b3")
    rig.feed(moved("a2a3 e7e5 b2b3", 2), bt.Speech(turn=2, kind="warning", text="Too late"))
    rig.feed(bt.Speech(turn=2, kind="coach", text="Oh"))
    expect(bubbles).to_have_text(["Oh"])
    expect(lit).to_have_count(0)
    rig.feed(
        position("a2a3 e7e5", turn=3, change="takeback"), bt.Speech(turn=3, kind="concern", text="All right?")
    )
    expect(bubbles).to_have_text(["All right?"])
    rig.start(game=2, child="Ana")
    expect(bubbles).to_have_count(0)


def test_a_puzzle_is_failed_retried_and_solved_and_its_solution_never_reaches_the_page(serve, tab):
    puzzle = {"child": "Ana", "exercise": "one", "goal": "Win a piece.", "solution": ("g1f3", "h7h5", "f3e5")}
    rig, heard = serve().start(**puzzle), []
    page = tab(rig.url)
    page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda text: heard.append(json.loads(text)))
    )
    page.reload()
    expect(page.locator("#goal")).to_contain_text("Win a piece.")
    expect(page.locator("#draw")).to_be_hidden()
    failed = bt.Outcome(winner="none", reason="failed", text="That wins nothing.")
    rig.feed(
        bt.Speech(turn=1, kind="coach", text="Oh", fen=bt.START_FEN, line=("g1f3",), squares=("f3",)),
        bt.Review(best_text="Best", best_fen=bt.START_FEN, best_move="g1f3", pgn="1. a3 (1. Nf3) *"),
        position("a2a3", status="over", change="child_move", outcome=failed),
    )
    expect(page.locator("#result h2")).to_have_text("✗ Not solved yet That wins nothing.")
    for parts in heard:
        parts.get("game", {}).pop("legal", None)
    assert "Win a piece" in str(heard) and not re.search("f3|h7h5", str(heard))
    assert rig.request("/api/game.pgn")[0] == 409
    double_tap(page, page.get_by_role("button", name="Try again"))
    assert sent_only(rig, page) == [bt.Setup(child="Ana", exercise="one")]

    solved = bt.Outcome(winner="child", reason="solved", text="You won my rook.")
    rig.start(game=2, **puzzle).feed(moved("g1f3", 1, game=2, comment="The knight is on its way."))
    rig.feed(bt.Speech(game=2, turn=1, kind="comment", text="The knight is on its way."))
    rig.feed(position("g1f3 h7h5", game=2, turn=2))
    expect(page.locator(".bubble")).to_have_text(["The knight is on its way."])
    rig.feed(position("g1f3 h7h5 f3e5", game=2, turn=2, status="over", change="child_move", outcome=solved))
    expect(page.locator("#result h2")).to_have_text("✓ Solved! You won my rook.")
    page.get_by_role("button", name="Next puzzle").click()
    assert rig.next() == bt.Setup(child="Ana", exercise="practise")


def test_the_buddy_resigns_and_an_open_exercise_starts_again(serve, tab):
    rig = serve().start(child="Ana", exercise="study", goal="Play on.").feed(position("e2e4 e7e5", turn=2))
    page = tab(rig.url)
    page.locator("#retry").click()
    assert rig.next() == bt.Setup(child="Ana", exercise="study")
    rig.feed(position("e2e4", status="over", outcome=bt.Outcome(winner="child", reason="resignation")))
    expect(page.locator("#result h2")).to_have_text("★ You won! Buddy gave up")
