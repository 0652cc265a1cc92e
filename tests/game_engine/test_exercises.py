import chess
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from buddy_types import InputError
from game_engine.coach.explanations import THEMES
from game_engine.coach.hints import find_hint
from game_engine.coach.words import load_words
from game_engine.exercises import load_exercises, pick_exercise

BEFORE = "6k1/p4ppp/8/8/8/8/5PPP/3R2K1 b - - 0 1"
MATE = "6k1/5ppp/p7/8/8/8/5PPP/3R2K1 w - - 0 2"
STARTERS = load_exercises()


@pytest.fixture
def load(tmp_path):
    def teachers(text, name="class.txt"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return load_exercises(tmp_path / name)[: -len(STARTERS)]

    return teachers


@pytest.mark.parametrize("exercise", STARTERS, ids=lambda exercise: exercise.id)
def test_each_starter_is_what_it_says(engine, exercise):
    hint = find_hint(engine, chess.Board(exercise.fen), load_words("en"))
    if exercise.id == "study":
        assert abs(hint.state) < 0.15
    else:
        assert hint.state > 0.4
        assert hint.motif == exercise.themes[0] or exercise.themes[0] in ("stalemate", "endgame")


def test_every_theme_to_practise_has_an_exercise():
    for theme in THEMES.values():
        assert theme in pick_exercise(load_exercises(language="pt"), theme, ()).themes


def test_a_new_exercise_comes_before_a_repeat():
    done = set()
    for _ in range(3):
        done.add(pick_exercise(STARTERS, "fork", done).id)
    assert done == {"fork-knight", "fork-pawn", "fork-queen"}
    assert pick_exercise(STARTERS, "fork", done).id in done
    assert pick_exercise(STARTERS, "", {STARTERS[0].id}) == STARTERS[1]


@pytest.mark.parametrize(
    "text",
    [
        f'[Event "Back rank"]\n[FEN "{MATE}"]\n\n2. Rd8# 1-0',
        f"PuzzleId,FEN,Moves,Rating,Themes\nab,{BEFORE},a7a6 d1d8,600,mate mateIn1",
        f"Week 3\n\nthemes;moves;fen;puzzleid\nmateIn1;a7a6 d1d8;{BEFORE};ab\n\n",
        f"ab,{BEFORE},a7a6 d1d8,600,80,95,1000,mate mateIn1,https://lichess.org/x/black#1,",
        f"fen,goal\n{MATE},Give checkmate in one move.",
        f"{MATE.replace('-', '–')} Give checkmate in one move.",
        f"# Monday\n\n1. {MATE} ; Give checkmate in one move.",
        f'{MATE[:-4]} dm 1; id "Back rank";',
    ],
)
def test_each_format_gives_the_position_and_goal(load, text):
    [exercise] = load(text)
    assert exercise.fen.split()[:2] == MATE.split()[:2]
    assert (exercise.side, exercise.goal) == ("white", "Give checkmate in one move.")


def test_a_game_with_no_fen_leads_to_its_last_position(load):
    [exercise] = load("1. e4 e5 2. Nf3 *", "opening.pgn")
    assert (exercise.id, exercise.side) == ("opening-1", "black")


def test_ids_are_never_shared(load):
    assert [e.id for e in load(f"id,fen\nstudy,{MATE}\na,{MATE}\na,{MATE}")] == ["study-1", "a", "a-3"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{MATE}\n{MATE.replace('6k1', '8')}", "line 2: bad FEN"),
        (f"{MATE}\n6k1/5ppp/8/8 w - - 0 1", "line 2: bad FEN"),
        (f"PuzzleId,FEN,Moves\nab,{BEFORE},a7a4 d1d8", "line 2: the first move"),
        ("7k/5Q2/6K1/8/8/8/8/8 b - - 0 1", "already over"),
        (MATE.replace("- -", "KQxq -"), "line 1: bad FEN"),
        ("Nothing yet", "no exercise"),
    ],
)
def test_a_bad_exercise_is_named(load, text, message):
    with pytest.raises(InputError, match=message):
        load(text)


@settings(max_examples=100)
@given(
    st.lists(
        st.sampled_from([MATE, BEFORE, "fen", "moves", "a7a6", *',;\n "/#', "dm 1", '[FEN "', '"]']),
        max_size=9,
    )
)
def test_any_text_gives_playable_exercises_or_a_message(tmp_path, bits):
    (tmp_path / "x").write_text("".join(bits))
    try:
        assert all(chess.Board(exercise.fen).legal_moves for exercise in load_exercises(tmp_path / "x")[:3])
    except InputError as error:
        assert str(tmp_path) in str(error)
