"""Prints turns on standard output, and tells the operator of trouble on standard error."""

import contextlib

import buddy_types as bt
from companion import story
from companion.cli.output import print_json, tell
from companion.launcher import run_folder
from companion.nodes.base import BuddyNode
from companion.report import turn_record
from companion.settings import Settings


class ConsoleNode(BuddyNode):
    """Prints each turn once, even across a restart."""

    def __init__(self, settings: Settings) -> None:
        super().__init__("console", settings)
        self._marker = run_folder.current() / "printed"
        self._printed = int(self._marker.read_text() or 0) if self._marker.exists() else 0
        self._moves: dict[tuple[int, int], bt.Position] = {}
        self._outcome: bt.Outcome | None = None
        self._told: dict[str, str] = {}
        self._ready = self._stopping = False
        self._reported = (0, 0)

    def receive(self, message: bt.Message) -> None:
        self._take(message)
        if isinstance(message, bt.Turn):
            self._reported = message.game, message.turn
            self._moves = {key: position for key, position in self._moves.items() if key > self._reported}

    def _take(self, message: bt.Message) -> None:
        match message:
            case bt.Position():
                self._position(message)
            case bt.Turn() | bt.Finished() if message.stamp.seq > self._printed:
                try:
                    self._print(message)
                except BrokenPipeError:  # as under `| head`
                    self.done = True
            case bt.Health() if (
                message.level in ("warn", "error") and self._told.get(message.node) != message.text
            ):
                self._told[message.node] = message.text
                tell(f"{message.node}: {message.text}")
            case bt.Distress(active=True):
                tell("ALERT: the child has looked upset for a while. Please check on them.")
            case bt.Refusal(code="illegal" | "bad_setup"):
                tell(f"Refused: {message.text}")

    def settled(self) -> bool:
        if self._moves and not self._stopping:
            self._stopping = True
            self.send(bt.Command(name="stop"))  # an open reward is then read at once
        return not self._moves

    def _position(self, position: bt.Position) -> None:
        self._outcome = position.outcome
        if position.change == "child_move" and (position.game, position.turn) > self._reported:
            self._moves[position.game, position.turn] = position
        if not self._ready:
            self._ready = True
            tell("Ready to play.")

    def _print(self, message: bt.Turn | bt.Finished) -> None:
        style = self.settings.run.output
        if isinstance(message, bt.Finished):
            if self._outcome and style != "jsonl":
                print(story.ending(self._outcome))
            return
        position = self._moves.get((message.game, message.turn))
        if style == "jsonl":
            print_json(turn_record(message))
        else:
            move = story.numbered(position.start_fen, position.moves) if position else message.move
            print(story.story(message, move) if style == "story" else story.brief(message, move))
        self._printed = message.stamp.seq
        with contextlib.suppress(OSError):
            self._marker.write_text(str(self._printed))
