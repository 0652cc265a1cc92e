"""One exercise, whatever its source."""

import hashlib
from dataclasses import dataclass, replace

import chess

from buddy_types import Side
from buddy_types.session import MoveComment
from game_engine.puzzles.words import goal_text

PLAY_ON = "playOn"  # the theme of a position that is played as a game, whatever tactic it holds
EXACT = "exact"  # the theme of a puzzle in which another good move does not count


@dataclass(frozen=True)
class Exercise:
    """A position and a goal. With a solution it is a puzzle."""

    id: str
    title: str
    fen: str
    side: Side  # the child's; in a puzzle she is to move
    goal: str
    themes: tuple[str, ...] = ()  # as Lichess names them
    solution: tuple[str, ...] = ()  # UCI, with the buddy's defence
    rating: int = 0  # 0 if its author gave none
    comments: tuple[MoveComment, ...] = ()

    def line(self) -> list[chess.Move]:
        """The solution's moves."""
        return [chess.Move.from_uci(uci) for uci in self.solution]


def position_of(fen: str) -> str:
    """What tells one puzzle from another. Ids can shift when a teacher edits her file."""
    return " ".join(fen.split()[:3])


def id_of(kind: str, fen: str) -> str:
    """An id that follows from the position."""
    return f"{kind}-{hashlib.sha256(position_of(fen).encode()).hexdigest()[:6]}"


def with_goal(exercise: Exercise, language: str) -> Exercise:
    """An exercise with its author's goal, or else a plain one that gives no motif away."""
    if exercise.goal:
        return exercise
    mates = [theme for theme in exercise.themes if theme.startswith("mate")]
    is_task = bool(exercise.solution or exercise.themes) and PLAY_ON not in exercise.themes
    return replace(exercise, goal=goal_text(language, mates, is_task))
