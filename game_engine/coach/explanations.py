"""Why a move was bad. A reason is given only if a line proves it, and a larger search agrees."""

from dataclasses import dataclass, field

import chess

from buddy_types import Explanation
from game_engine.coach.tactics import find_tactic
from game_engine.coach.words import Facts, Words, move_facts, name_at
from game_engine.engine import Engine, Line
from game_engine.judgement import Judged, judge
from game_engine.material import eventual_gain, exchange, lasting_gain, played, taken, value_at

SECOND_LOOK = 3  # times the usual search
LONGEST_MATE = 4  # moves; a child cannot follow a longer one
HOPELESS = 900  # centipawns; from here on the game is decided whatever is played

# What a child should practise after each kind of slip.
THEMES = {
    "allows_mate": "mateIn1",
    "missed_mate": "mateIn1",
    "stalemate": "stalemate",
    "hangs_piece": "hangingPiece",
    "missed_capture": "hangingPiece",
    **{f"{slip}_{motif}": motif for slip in ("allows", "missed") for motif in ("fork", "pin", "skewer")},
    "allows_discovered_attack": "discoveredAttack",
    "missed_discovered_attack": "discoveredAttack",
    "allows_promotion": "promotion",
    "missed_promotion": "promotion",
}


@dataclass(frozen=True)
class Claim:
    """Something that a line proves, not yet in words."""

    kind: str
    line: tuple[chess.Move, ...]
    piece: str | None = None
    square: chess.Square | None = None
    wording: str = ""  # the sentence's key, if it is not the kind
    facts: Facts = field(default_factory=dict)

    def in_words(self, words: Words, choice: int, section: str = "why") -> Explanation:
        square = None if self.square is None else chess.square_name(self.square)
        key = f"{section}.{self.wording or self.kind}"
        text = words.say(key, choice, piece=self.piece or "", square=square or "", **self.facts)
        line = tuple(move.uci() for move in self.line)
        return Explanation(kind=self.kind, text=text, line=line, piece=self.piece, square=square)


def explain(engine: Engine, board: chess.Board, judged: Judged, words: Words) -> Explanation | None:
    """The reason why a move was bad, if one can be proved."""
    if judged.move == judged.better or not _costly(judged):
        return None
    seen = {claim.kind.startswith("missed") for claim in _claims(engine, board, judged)}
    if not seen and judged.judgement != "blunder":
        return None
    second = judge(engine, board, judged.move, SECOND_LOOK)
    if second.move == second.better or not _costly(second):
        return None
    for claim in _claims(engine, board, second):
        if claim.kind.startswith("missed") in seen or claim.kind.endswith("mate"):
            return claim.in_words(words, board.fullmove_number)
    return None


def _costly(judged: Judged) -> bool:
    """Far ahead or behind, winning chances barely move, so centipawns count as well."""
    return judged.loss >= 0.15 or judged.best.cp - judged.played.cp >= 250


def _claims(engine: Engine, board: chess.Board, judged: Judged) -> list[Claim]:
    """All that can be said against a move, the weightiest first."""
    if judged.best.cp < -HOPELESS:  # every move loses
        return []
    if played(board, [judged.move]).is_stalemate():
        return [Claim("stalemate", (judged.move,))] if judged.best.cp >= 200 else []
    if (judged.played.mate or 0) > 0:  # slower, perhaps, but still a forced win
        return []
    claims = [_allowed_mate(engine, board, judged), _missed_mate(engine, board, judged)]
    if judged.loss >= 0.15 or judged.played.cp < HOPELESS:
        lost, missed = _lost_material(board, judged), _missed_material(board, judged)
        # The plainer of the two comes first.
        plainer = missed and missed.kind == "missed_capture" and lost and lost.kind != "hangs_piece"
        claims += [missed, lost] if plainer else [lost, missed]
    return [claim for claim in claims if claim]


def mating_line(engine: Engine, board: chess.Board, line: Line) -> tuple[chess.Move, ...] | None:
    """A short forced mate played out to its end, for the engine's line may stop early."""
    if line.mate is None or abs(line.mate) > LONGEST_MATE:
        return None
    moves, winner = line.moves, board.turn == (line.cp > 0)
    while not (end := played(board, moves)).is_checkmate():
        rest = engine.best(end)
        if rest.mate is None or len(moves) > 2 * LONGEST_MATE:
            return None
        moves += rest.moves
    return moves if end.turn != winner else None


def _allowed_mate(engine: Engine, board: chess.Board, judged: Judged) -> Claim | None:
    line = mating_line(engine, board, judged.played) if judged.played.cp < 0 else None
    if not line:
        return None
    facts: Facts = {**move_facts(played(board, line[:1]), line[1]), "n": len(line) // 2}
    return Claim("allows_mate", line, wording="allows_mate_in_1" if len(line) == 2 else "", facts=facts)


def _missed_mate(engine: Engine, board: chess.Board, judged: Judged) -> Claim | None:
    line = mating_line(engine, board, judged.best) if judged.best.cp > 0 else None
    # With a huge lead, the move played may well force mate too, beyond what the search can see.
    if not line or (len(line) > 1 and judged.played.cp >= HOPELESS):
        return None
    facts: Facts = {**move_facts(board, line[0]), "n": (len(line) + 1) // 2}
    return Claim("missed_mate", line, wording="missed_mate_in_1" if len(line) == 1 else "", facts=facts)


def tactic_claim(prefix: str, board: chess.Board, line: tuple[chess.Move, ...], start: int) -> Claim | None:
    """The tactic or promotion that the move at `start` begins."""
    before, after = played(board, line[:start]), played(board, line[: start + 1])
    facts = move_facts(before, line[start])
    if tactic := find_tactic(before, line[start:]):
        kind = prefix + tactic.motif.replace("Attack", "_attack")
        won = tactic.targets[0]
        return Claim(
            kind, line, name_at(after, won), won, facts={**facts, "other": name_at(after, tactic.targets[-1])}
        )
    if line[start].promotion:
        return Claim(f"{prefix}promotion", line, facts=facts)
    return None


def _lost_material(board: chess.Board, judged: Judged) -> Claim | None:
    gain = lasting_gain(board, judged.played.moves, not board.turn)
    if not gain or gain.amount - max(0, eventual_gain(board, judged.best.moves, not board.turn)) < 2:
        return None
    line, after = gain.moves, played(board, [judged.move])
    reply, facts = line[1], move_facts(after, line[1])
    if value_at(after, reply.to_square) > 1 and exchange(after, reply) - taken(board, judged.move) >= 2:
        free = not any(taken(played(board, line[:i]), line[i]) for i in range(0, len(line), 2))
        piece, wording = name_at(after, reply.to_square), "" if free else "hangs_piece_for_less"
        return Claim("hangs_piece", line, piece, reply.to_square, wording, facts)
    if judged.loss < 0.2 or judged.played.mate is not None:  # a side that is being mated throws pieces away
        return None
    return tactic_claim("allows_", board, line, 1) or Claim("loses_material", line, facts=facts)


def _missed_material(board: chess.Board, judged: Judged) -> Claim | None:
    gain = lasting_gain(board, judged.best.moves, board.turn)
    if not gain or gain.amount - max(0, eventual_gain(board, judged.played.moves, board.turn)) < 2:
        return None
    line = gain.moves
    first, facts = line[0], move_facts(board, line[0])
    if first.to_square == judged.move.to_square and board.is_capture(first):  # taken, with another piece
        return None
    if value_at(board, first.to_square) > 1 and exchange(board, first) >= 2:
        return Claim("missed_capture", line, name_at(board, first.to_square), first.to_square, facts=facts)
    if judged.loss < 0.2 or judged.best.mate is not None:
        return None
    return tactic_claim("missed_", board, line, 0) or Claim("missed_material", line, facts=facts)
