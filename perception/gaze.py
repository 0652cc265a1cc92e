"""Where the robot and the board are from the child's seat, and which of them the child looks at."""

import math
import statistics
from typing import Literal

Place = Literal["robot", "board"]
Gaze = Literal["robot", "board", "elsewhere"]
Direction = tuple[float, float]  # yaw and pitch in degrees; 0, 0 is at the camera
Progress = Literal["", "robot", "board", "robot_done", "board_done", "failed"]

GAZES: tuple[Gaze, ...] = ("robot", "board", "elsewhere")
LAYOUTS: dict[str, dict[Place, Direction]] = {
    "laptop": {"robot": (-3, -4), "board": (3, -22)},  # both on the screen, under the camera
    "table": {"robot": (0, 0), "board": (0, -35)},  # the camera at the robot's head
}
_REACH: dict[Place, Direction] = {"robot": (24, 22), "board": (28, 32)}  # how far off still counts

_HOLD = 1.5  # seconds of a steady look that fix a place
_PATIENCE = 8.0
_STEADY = 5.0  # degrees, as the median distance from the median
_APART = 4.0  # two places nearer than this cannot be told apart


class Places:
    """The directions of robot and board: the layout's, until a calibration finds the real ones."""

    def __init__(self, layout: str) -> None:
        self._layout = LAYOUTS[layout]
        self._found: dict[Place, Direction] = {}
        self._asked: Place | None = None
        self._since: float | None = None
        self._looks: list[tuple[float, Direction]] = []
        self.progress: Progress = ""

    def direction(self, place: Place) -> Direction:
        """Where a place is. One that is not calibrated keeps its usual distance from one that is."""
        if place in self._found or not self._found:
            return self._found.get(place, self._layout[place])
        ((other, (yaw, pitch)),) = self._found.items()
        own, theirs = self._layout[place], self._layout[other]
        return yaw + own[0] - theirs[0], pitch + own[1] - theirs[1]

    def target(self, look: Direction) -> Gaze:
        """The nearest place within reach of a line of sight."""
        reached: list[tuple[float, Gaze]] = [(math.inf, "elsewhere")]
        for place, (wide, high) in _REACH.items():
            yaw, pitch = self.direction(place)
            if math.hypot((look[0] - yaw) / wide, (look[1] - pitch) / high) <= 1:
                reached.append((math.dist(look, (yaw, pitch)), place))
        return min(reached)[1]

    def calibrate(self, place: Place) -> None:
        """Take the next steady look to be at this place."""
        self._asked, self._since, self._looks, self.progress = place, None, [], place

    def reset(self) -> None:
        """Go back to the layout's directions."""
        self._found, self._asked, self.progress = {}, None, ""

    def give_up(self) -> None:
        """End a calibration that is under way, and keep what was known."""
        if self._asked:
            self._asked, self.progress = None, "failed"

    def watch(self, t: float, look: Direction | None) -> None:
        """Take one frame's line of sight, if it had one, for a calibration that is under way."""
        if self._asked is None:
            return
        self._since = t if self._since is None else self._since
        self._looks = [] if look is None else [*self._looks, (t, look)]
        if self._looks and t - self._looks[0][0] >= _HOLD:
            looks = [look for _, look in self._looks]
            middle = statistics.median(x for x, _ in looks), statistics.median(y for _, y in looks)
            steady = statistics.median(math.dist(look, middle) for look in looks) <= _STEADY
            moved_on = self._asked == "robot" or math.dist(middle, self.direction("robot")) >= _APART
            if steady and moved_on and math.dist(looks[0], middle) <= 2 * _STEADY:
                if self._asked == "robot":
                    self._found.clear()  # a new calibration: the camera may have moved since the last
                self._found[self._asked] = middle
                self._asked, self.progress = None, "robot_done" if self._asked == "robot" else "board_done"
                return
            del self._looks[0]
        if t - self._since > _PATIENCE:
            self.give_up()
