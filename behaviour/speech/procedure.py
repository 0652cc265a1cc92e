"""The procedural speech of a game: its greeting, offers, pauses and result."""

import buddy_types as bt
from behaviour.speech.phrases import Phrasebook


def greeting(book: Phrasebook, start: bt.GameStart, remembered: str, plain: bool) -> str:
    """Hello, and what the child needs to begin."""
    setup = start.setup
    if plain:
        words = [book.say("greet.plain")]
    else:
        known = start.profile.games > 0 and setup.child != bt.GUEST
        words = [book.say("greet.again" if known else "greet.first", named=True), remembered]
    words += [book.say("start.resumed") if start.moves else "", book.say(f"start.{setup.side}"), setup.goal]
    return " ".join(filter(None, words))


def notice(position: bt.Position, before: bt.Position) -> str | None:
    """The key of the phrase that a change in the game calls for, apart from moves and the result."""
    match position.change:
        case "offer" | "resume" if position.offer:
            return f"offer.{position.offer}"
        case "declined":
            return "declined.draw" if before.offer == "draw" else "declined.takeback"
        case "takeback" | "draw_refused" | "stop" | "resume":
            return f"game.{position.change}"
    return None


def result(book: Phrasebook, outcome: bt.Outcome, plain: bool) -> str:
    """How the game ended and, unless the buddy is to be plain, a kind word."""
    keys = (f"result.{outcome.winner}.{outcome.reason}", f"result.{outcome.winner}")
    words = [book.say(next(key for key in keys if key in book))]
    if not plain and outcome.winner != "none":
        words.append(book.say(f"farewell.{outcome.winner}"))
    return " ".join(words)


def look_back(review: bt.Review, turn: int) -> list[bt.Speech]:
    """The best moment, on the board, and one thing to practise; nothing if neither stood out."""
    text = " ".join(filter(None, (review.best_text, review.practise_text)))
    line = (review.best_move,) if review.best_move else ()
    return [bt.Speech(turn=turn, kind="review", text=text, fen=review.best_fen, line=line)] if text else []
