"""Sets of exercises as teachers, Lichess and spreadsheets write them."""

from pathlib import Path

import pytest

from buddy_types import InputError
from companion.cli.doctor.software import check_exercises
from companion.cli.main import main
from companion.settings import load_settings
from game_engine.exercises import announced_exercises

FILES = Path(__file__).parent / "files"
FORK = "2r3k1/pp3ppp/8/3N4/8/7P/PP3PP1/6K1 w - - 0 1"
BEFORE_FORK = "r5k1/pp3ppp/8/3N4/8/7P/PP3PP1/6K1 b - - 0 1"
MATE = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
SMOTHER = "5r1k/6pp/7N/3Q4/8/8/8/7K w - - 0 1"
LICHESS = "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags"
QUIET = f"Ab3dE,{BEFORE_FORK},h7h6 g1f1,900,80,95,1000,endgame short,https://lichess.org/x/black#1,"


@pytest.fixture
def read(tmp_path):
    """Gives the exercises of a text or a file, and all that was said of them."""

    def announced(source):
        path, said = source, []
        if isinstance(source, str):
            (path := tmp_path / "class.txt").write_text(source, encoding="utf-8")
        return announced_exercises(path, said.append), "\n".join(said).replace(str(path), "FILE")

    return announced


def test_a_teachers_moves_begin_with_the_childs(read):
    [exercise], said = read(FILES / "solution_column.csv")
    assert (exercise.side, exercise.fen, exercise.solution) == ("white", FORK, ("d5e7", "g8f8"))
    assert said == "Read FILE as a table: 1 exercise, 1 with a solution."


@pytest.mark.parametrize(
    ("text", "solution"),
    [
        (f"fen,moves,goal\n{SMOTHER},d5g8 f8g8,Give up the queen", "d5g8 f8g8"),
        (f"fen,moves\n{SMOTHER},Qg8+ Rxg8", "d5g8 f8g8"),
        (f"title,fen,moves,rating,themes\nWalk,{FORK},g1f1 g8f8,600,defence", "g1f1 g8f8"),
        (f"Puzzle ID,FEN,Moves\n1,{FORK},d5e7 g8f8", "d5e7 g8f8"),
        (f"Fork,{FORK},d5e7 g8f8", "d5e7 g8f8"),
        (f"{FORK} 1 Ne7+ Kf8 +-", "d5e7 g8f8"),
    ],
)
def test_a_column_called_moves_does_not_make_a_table_lichess(read, text, solution):
    [exercise], _ = read(text)
    assert (exercise.side, exercise.solution) == ("white", tuple(solution.split()))


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    "text",
    [
        f"{LICHESS}\n{QUIET}",
        QUIET,
        '"' + QUIET.replace(",", '","') + '"',
        f"FEN,Moves,NbPlays,Rating\n{BEFORE_FORK},h7h6 g1f1,5,900",
        f"FEN,Moves,Rating,Themes\n{BEFORE_FORK},h7h6 g1f1,900,['endgame' 'short']",
    ],
)
def test_lichess_begins_with_the_opponents_move(read, text, separator):
    [exercise], _ = read(text.replace(",", separator))
    assert (exercise.side, exercise.solution, exercise.rating) == ("white", ("g1f1",), 900)
    assert exercise.themes in ((), ("endgame", "short"))


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        (f"fen,moves\n{BEFORE_FORK},a8c8 d5e7 g8f8 e7c8", "moves second. If that is wrong, give a side"),
        (f"fen,solution\n{SMOTHER},Qg8+ Rxg8", "moves first, though the other side wins"),
        (f"fen,solution,side\n{MATE},Ra8#,black", "plays the side that mates"),
        (f"fen,Best move,Week\n{MATE},Ra8#,3", "0 with a solution.\nColumns left out: best_move, week."),
        (f"{LICHESS}\n{QUIET}", "as Lichess's puzzles"),
        (f"Week 3\nfen,goal\n{MATE},Mate", "with no position: line 1."),
        (f"fen,goal\n{MATE},Look, then mate\n{FORK},Fork\n{MATE},Mate", "Skipped FILE, line 2: 3 cells"),
    ],
)
def test_it_says_how_a_file_was_read(read, text, remark):
    assert remark in read(text)[1]


@pytest.mark.parametrize("name", ["heading_url.txt", "heading_dates.txt"])
def test_a_heading_is_left_out_and_named(read, name):
    [exercise], said = read(FILES / name)
    assert (exercise.fen, exercise.goal) == (MATE, "Mate in one")
    assert "with no position: line 1." in said


def test_a_russian_table_keeps_its_letters(read):
    [exercise], _ = read(FILES / "cp1251.csv")
    assert (exercise.title, exercise.goal) == ("Мат", "Поставь мат в один ход")


@pytest.mark.parametrize(
    ("name", "skipped"), [("study_kingless.pgn", "How the rook moves"), ("study_mate.pgn", "Scholar's mate")]
)
def test_a_study_is_read_without_its_unusable_chapter(read, name, skipped):
    [exercise], said = read(FILES / name)
    assert exercise.solution == ("a1a8",) and skipped in said.partition("Skipped")[2]


def test_a_studys_orientation_and_comments_are_kept(read):
    [slip], _ = read(FILES / "study_gamebook.pgn")
    assert (slip.side, slip.goal, slip.solution) == ("white", "White to play and mate.", ("d1d8",))
    (mate, defend, fool), _ = read(FILES / "study_comments.pgn")
    assert mate.goal == "The king is stuck behind his pawns. Can you finish?"
    assert {c.moves: c.text for c in mate.comments} == {
        ("a1a8",): "Well done!",
        ("a1a7",): "Not check. Try again.",
    }
    assert (defend.goal, defend.solution) == ("Protect your knight with the rook.", ("b1c1",))
    assert (fool.side, fool.solution) == ("black", ("d8h4",))


def test_shapes_and_the_words_before_a_variation_are_no_comment_on_her_move(read):
    moves = (
        '{ [%anno "Ms Lee", lee] Mate! } { [%csl Ga8][%cal Ga1a8] } 1. Ra8# ({ Worse is } 1. Ra7 { No. }) *'
    )
    [exercise], _ = read(f'[FEN "{MATE}"]\n\n{moves}')
    assert (exercise.goal, [c.text for c in exercise.comments]) == ("Mate!", ["No."])


@pytest.mark.parametrize(
    ("bad", "why"),
    [
        ('[Event "Welcome"]\n\n{ Hello, class! } *', "no position and no moves (in 'Welcome')"),
        (f'[Variant "Atomic"]\n[FEN "{MATE}"]\n\n1. Ra8 *', "not standard chess"),
        (f'[FEN "{MATE}"]\n\n1. -- Kh8 2. Ra8# *', "passes the turn"),
    ],
)
def test_a_bad_chapter_is_skipped_and_named(read, bad, why):
    [exercise], said = read(f'{bad}\n\n[FEN "{MATE}"]\n\n1. Ra8# *')
    assert exercise.id == "class-2" and why in said


@pytest.mark.parametrize(
    ("header", "bad", "why"),
    [
        ("#", "8/8/8/8/3R4/8/8/8 w - - 0 1", "no king"),
        ("#", f"{MATE} 1. Rb8#", "'Rb8#' is not legal"),
        ("#", f"{FORK},d5e7 g8f8,Fork", "cannot be played"),
        ("fen,solution", f"{FORK},Ne7+ Kf8 Nxc7", "'Nxc7' is not legal"),
        ("fen,solution", "Week 2,", "bad FEN 'Week 2'"),
        ("fen,rating", f"{FORK},12x", "'12x'"),
    ],
)
def test_a_bad_line_is_skipped_and_named(read, header, bad, why):
    [exercise], said = read(f"{header}\n{bad}\n{MATE},")
    assert (exercise.id, exercise.fen) == ("class-2", MATE)
    assert why in said.partition("Skipped FILE, line 2: ")[2]


@pytest.mark.parametrize("goal", ["f7 is weak", "Ra8, or something else?", "2 moves to win", "Be3 bold"])
def test_words_after_a_fen_are_its_goal(read, goal):
    assert read(f"{MATE} {goal}")[0][0].goal == goal


def test_bad_lines_count_towards_the_limit(read):
    with pytest.raises(InputError, match="limit of 5000"):
        read("8/8/8/8/8/8/8/k w\n" * 5001)


@pytest.mark.parametrize("command", [["list"], ["assign"]])
def test_the_puzzles_command_names_what_it_skips(home, capsys, command):
    assert main(["puzzles", *command, str(FILES / "study_mate.pgn"), *["Ana"] * (command == ["assign"])]) == 0
    said = capsys.readouterr().err
    assert "as PGN: 1 exercise" in said and "Scholar's mate" in said


def test_doctor_names_what_a_run_would_skip():
    status, text = check_exercises(load_settings(overrides=[f"play.exercises={FILES / 'study_mate.pgn'}"]))
    assert status == "warn" and "Scholar's mate" in text


@pytest.mark.parametrize("extra", ["", ",week", ",goal"])
def test_one_table_has_one_convention(read, extra):
    """The last line, alone, does not show who wins it."""
    lines = [f"{BEFORE_FORK},a8c8 d5e7 g8f8 e7c8"] * 3 + [f"{BEFORE_FORK},h7h6 g1f1"]
    exercises, _ = read("\n".join([f"FEN,Moves{extra}", *(line + ",x" * bool(extra) for line in lines)]))
    assert [exercise.solution[0] for exercise in exercises] == ["d5e7"] * 3 + ["g1f1"]


@pytest.mark.parametrize(
    "rest",
    [
        " Solution: Ra8#",
        " Be quick (answer: 1. Ra8#)",
        ",Be quick,Ra8#",
        " Be quick; Ra8#",
        " (Ra8#)",
        " acd 10; bm Ra8#;",
        " ce 32766; pv Ra8#;",
    ],
)
def test_the_answer_is_never_shown_as_the_goal(read, rest):
    [exercise], _ = read(MATE + rest)
    assert exercise.solution == ("a1a8",) and "a8" not in exercise.goal
    assert ("Be quick" in rest) == (exercise.goal == "Be quick")
