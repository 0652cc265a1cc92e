"""The poses in `config/poses.yaml`, and how they add up."""

import functools
from dataclasses import dataclass, fields
from pathlib import Path

from buddy_types import InputError, Pose
from buddy_types.documents import nearest, read_yaml
from buddy_types.resources import config_path

Joints = dict[str, float]

JOINTS = tuple(field.name for field in fields(Pose))
_GROUPS = {
    "brows": ("brow_left", "brow_right"),
    "lids": ("lid_left", "lid_right"),
    "eyes": ("eye_left", "eye_right"),
    "upper_lip": ("lip_upper_left", "lip_upper_right"),
    "lower_lip": ("lip_lower_left", "lip_lower_right"),
}
_REQUIRED = {
    "sensations": ("neutral",),
    "emotions": ("neutral",),
    "moods": ("good", "bad"),
    "distress": ("concern", "reassurance"),
    "gazes": ("look_at_board", "look_at_child", "look_left", "look_right", "look_up", "invite"),
}


@dataclass(frozen=True, kw_only=True)
class Poses:
    """Each pose names only the joints that it moves."""

    sensations: dict[str, Joints]
    emotions: dict[str, Joints]
    moods: dict[str, Joints]
    distress: dict[str, Joints]
    gazes: dict[str, Joints]


def read_poses(path: Path) -> Poses:
    """Read and check a file of poses, expanding groups such as `brows` into left and right joints."""
    sections = vars(read_yaml(path, Poses))
    for section, names in _REQUIRED.items():
        if missing := [name for name in names if name not in sections[section]]:
            raise InputError(f"{path}: {section} lacks {', '.join(missing)}")
    return Poses(
        **{
            section: {name: _spelt_out(pose, f"{path}: {section}.{name}") for name, pose in poses.items()}
            for section, poses in sections.items()
        }
    )


@functools.cache
def shipped_poses() -> Poses:
    """The poses that come with the package."""
    return read_poses(config_path("poses.yaml"))


def _spelt_out(pose: Joints, where: str) -> Joints:
    joints: Joints = {}
    for name, value in pose.items():
        if name not in JOINTS and name not in _GROUPS:
            raise InputError(f"{where}: unknown joint {name!r}.{nearest(name, [*JOINTS, *_GROUPS])}")
        if not -1 <= value <= 1:
            raise InputError(f"{where}: {name} must be from -1 to 1, not {value}")
        joints.update(dict.fromkeys(_GROUPS.get(name, (name,)), value))
    return joints


def blend(*layers: tuple[Joints, float]) -> Pose:
    """The weighted sum of some poses, within each joint's range."""
    total = dict.fromkeys(JOINTS, 0.0)
    for joints, weight in layers:
        for name, value in joints.items():
            total[name] += weight * value
    return Pose(**{name: round(max(-1.0, min(1.0, value)), 3) for name, value in total.items()})
