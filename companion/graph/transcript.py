"""A game, told in the terminal."""

import chess

import buddy_types as bt
from buddy_types.registry import STRATEGIES


def numbered(start_fen: str, moves: tuple[str, ...]) -> str:
    """The last of some moves as players write it, as in `7... Nf6`."""
    board = chess.Board(start_fen)
    for uci in moves[:-1]:
        board.push_uci(uci)
    return (
        f"{board.fullmove_number}{'.' if board.turn else '...'} {board.san(chess.Move.from_uci(moves[-1]))}"
    )


def _words(name: str) -> str:
    return name.replace("_", " ")


def brief(turn: bt.Turn, move: str) -> str:
    """A turn in one line."""
    reward = "" if turn.reward is None else f" (reward {turn.reward:+.2f})"
    strategy = f"  {_words(turn.strategy)}{reward}" if turn.strategy else ""
    strategy += "  strategy withheld" * turn.withheld
    return (
        f"{move:<13} chances {turn.state:+.2f}  valence {turn.valence:.2f}  {_words(turn.emotion)}{strategy}"
    )


def in_full(turn: bt.Turn, move: str) -> str:
    """What the buddy saw, felt and did."""
    taken = [
        f"{who} took a {piece}"
        for who, piece in (("the buddy", turn.captures.robot), ("the child", turn.captures.child))
        if piece
    ]
    judged = (
        ""
        if turn.judgement == "good"
        else f", {'an' if turn.judgement == 'inaccuracy' else 'a'} {turn.judgement}"
    )
    lines = [
        f"The child plays {move}{judged}.",
        f"  saw   winning chances {turn.state:+.2f} ({turn.evolution:+.2f})"
        + "".join(f"; {text}" for text in taken),
        f"        the child feels good with probability {turn.valence:.2f}, going by "
        + ("face and game" if turn.face else "the game alone"),
        f"  felt  {_words(turn.emotion)}; sensation: {_words(turn.sensation)}; mood {turn.mood:+.2f}",
    ]
    if turn.strategy:
        reward = "" if turn.reward is None else f" (reward {turn.reward:+.2f})"
        summary = STRATEGIES[turn.strategy].attribute("summary") if turn.strategy in STRATEGIES else ""
        lines.append(f"  did   {summary or _words(turn.strategy)}{reward}")
    if turn.withheld:
        lines.append("  did   nothing: a strategy was due, and withheld at random")
    if turn.said:
        lines.append(f'  said  "{turn.said}"')
    return "\n".join(lines)


def ending(outcome: bt.Outcome) -> str:
    """How the game ended."""
    result = {"child": "The child wins", "robot": "The buddy wins", "draw": "A draw", "none": "The game ends"}
    reason = "no moves are left in the script" if outcome.reason == "script" else _words(outcome.reason)
    return f"{result[outcome.winner]}: {reason}."
