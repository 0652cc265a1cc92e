"""Describes a face in numbers for the SVM: its shape, and the edges, creases and shading of its skin."""

import math
from collections.abc import Sequence

import numpy as np

from perception.arrays import Array, Frame, Points
from perception.head import Head, align
from perception.opencv import cv2

_CROP = 96  # pixels a side of the upright face's crop
_SCALE = 40  # pixels between the eyes' outer corners in that crop
_DETAIL = 28  # the training faces have only this many pixels between them, so finer detail is blurred away
_ROWS, _COLUMNS = 64, 56  # of the face warped to the template

# One side and the middle of the face; the other side follows by symmetry.
_ANCHORS = [70, 105, 107, 33, 133, 61, 0, 17, 168, 1, 129, 152, 10, 234, 172, 149, 54, 205]
_SITES = [
    70,
    105,
    107,
    33,
    159,
    133,
    145,
    61,
    39,
    0,
    181,
    17,
    81,
    178,
    168,
    2,
    129,
    9,
    205,
    216,
    202,
    199,
    118,
]
_AROUND = np.array([[-2.5, -2.5], [2.5, -2.5], [-2.5, 2.5], [2.5, 2.5]])
# Where a mild frown or a drooping mouth shows first. These are looked at more closely.
_BROW_AND_EYE = [46, 52, 55, 107, 105, 8, 9, 33, 133, 159, 145, 189, 230, 223]
_MOUTH = [61, 40, 37, 0, 91, 84, 17, 13, 14, 57, 186, 43, 18, 164]
_PATCH = 1.5 * np.array([[x, y] for x in range(-2, 3) for y in range(-2, 3)])

# A model file fits only these features. New blocks go at the end, as an older model reads the first ones.
BLOCK_SIZES = (1404, 1440, 1280, 1920, 896, 1536, 1456, 1200)
_SHADING = 4


def upright(gray: Frame, face: Points, size: float) -> tuple[Array, Points]:
    """The face turned upright at a fixed scale, and its landmarks there."""
    cos, sin = (face[263, :2] - face[33, :2]) / (np.linalg.norm(face[263, :2] - face[33, :2]) + 1e-6)
    centre = face[[33, 263, 61, 291], :2].mean(axis=0)
    turn = np.array([[cos, sin], [-sin, cos]]) * _SCALE / size
    points = ((face[:, :2] - centre) @ turn.T + (_CROP - 1) / 2).astype(np.float32)
    low = np.clip(centre - 1.8 * size, 0, np.array(gray.shape[::-1]) - 1).astype(int)
    high = np.maximum(centre + 1.8 * size, low + 1).astype(int)
    patch: Array = gray[low[1] : high[1], low[0] : high[0]].astype(np.float32)
    centre = centre - low - 0.5
    while size > 4 * _DETAIL:  # a wide blur is slow
        patch, centre, turn, size = cv2.pyrDown(patch), centre / 2, turn * 2, size / 2
    if size > _DETAIL + 2:
        patch = cv2.GaussianBlur(patch, (0, 0), math.sqrt((size / _DETAIL) ** 2 - 1) / 2)
    matrix = np.column_stack([turn, (_CROP - 1) / 2 - turn @ centre])
    crop = cv2.warpAffine(
        patch, matrix, (_CROP, _CROP), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
    )
    return crop, points


def _spline(anchors: Array, at: Array) -> Array:
    """The matrix that carries moved anchors to moved points, by a thin-plate spline."""

    def basis(points: Array) -> Array:
        squared = ((points[:, None] - anchors) ** 2).sum(axis=2)
        return np.column_stack([squared * np.log(squared + 1e-9) / 2, np.ones(len(points)), points])

    count = len(anchors)
    system = basis(anchors) + 0.01 * np.eye(count, count + 3)
    system = np.vstack([system, np.column_stack([system[:, count:].T, np.zeros((3, 3))])])
    return np.asarray(basis(at) @ np.linalg.inv(system)[:, :count], np.float32)


def _cells(pixels: int, count: int) -> Array:
    """The matrix that averages a row of pixels into soft, overlapping cells."""
    step = pixels / count
    weights = np.exp(-2 * ((np.arange(pixels) + 0.5) / step - np.arange(count)[:, None] - 0.5) ** 2)
    return np.asarray(weights / weights.sum(axis=1, keepdims=True), np.float32)


_DOWN, _ACROSS = _cells(_ROWS, 12), _cells(_COLUMNS, 10)


def _edges(image: Array, bins: int) -> Array:
    """For each pixel, its gradient shared between the two nearest directions."""
    across, down = (cv2.Sobel(image, cv2.CV_32F, dx, 1 - dx, ksize=1) for dx in (1, 0))
    strength, angle = (plane.ravel() for plane in cv2.cartToPolar(across, down))
    angle = angle * (bins / (2 * math.pi))
    below = angle.astype(int)
    upper = strength * (angle - below)
    maps, first = np.zeros(image.size * bins, np.float32), np.arange(image.size) * bins
    maps[first + below % bins], maps[first + (below + 1) % bins] = strength - upper, upper
    return maps.reshape(*image.shape, bins)


def _creases(image: Array) -> Array:
    """For each pixel, how much of a dark or light line it is, in four directions and at two widths."""
    maps = []
    for width in (0.9, 1.8):
        soft = cv2.GaussianBlur(image, (0, 0), width) * width**1.5
        xx, yy, xy = (cv2.Sobel(soft, cv2.CV_32F, dx, 2 - dx, ksize=3) for dx in (2, 0, 1))
        maps += [xx, yy, (xx + yy) / 2 + xy, (xx + yy) / 2 - xy]
    return np.asarray(np.maximum(cv2.merge([*maps, *(-plane for plane in maps)]), 0))


def _histograms(maps: Array) -> Array:
    """The maps pooled into cells, each relative to the contrast round it."""
    cells = _ACROSS @ (_DOWN @ maps.reshape(_ROWS, -1)).reshape(len(_DOWN), _COLUMNS, -1)
    return _relative(cells, cv2.GaussianBlur(cells.sum(axis=2), (0, 0), 1.0))


def _relative(cells: Array, contrast: Array) -> Array:
    return np.asarray(
        np.sqrt(np.maximum(cells, 0) / (contrast + 0.15 * contrast.mean() + 1e-3)[..., None])
    ).ravel()


def _edges_at(edges: Array, places: Array, width: int, spread: float) -> Array:
    """The edges pooled at a few places round each landmark, relative to the contrast there."""
    at = np.clip(np.rint(places).astype(int), 0, _CROP - 1)
    local = cv2.GaussianBlur(edges, (width, width), spread)[at[..., 1], at[..., 0]].reshape(len(at), -1)
    return _relative(local, local.sum(axis=1))


def _directions(edges: Array) -> Array:
    """Which way edges run, faint or strong, on a fixed grid: the warp would straighten a brow or a lip."""
    strength = edges @ np.ones(edges.shape[2], np.float32)
    even = edges / (strength + 0.5 * strength[24:72, 24:72].mean() + 1e-3)[..., None]
    return np.asarray(np.sqrt(np.maximum(cv2.GaussianBlur(even, (7, 7), 1.8)[20:76:4, 24:73:4], 0))).ravel()


def _patches(crop: Array, points: Points) -> Array:
    """The light and dark round each landmark, relative to the contrast there."""
    places = (points[:, None] + _PATCH).astype(np.float32)
    patches = cv2.remap(crop, places, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)  # type: ignore[call-overload]
    patches -= patches.mean(axis=1, keepdims=True)
    spread = patches.std(axis=1, keepdims=True)
    return np.asarray(patches / (spread + 0.3 * spread.mean() + 1e-3)).ravel()


def likeness(blocks: Sequence[Array], usual: Sequence[Array]) -> float:
    """How well the shading of eyes and mouth, whichever is worse, correlates with the mean face's.

    MediaPipe draws a whole face on a mask or a book. This is near 0 there, and about 0.6 on skin.
    """
    own, theirs = (shading.reshape(_ROWS // 2, -1) for shading in (blocks[_SHADING][0], usual[_SHADING]))
    parts = np.s_[3:14, 2:-2], np.s_[16:29, 5:-5]
    return min(
        float(cv2.matchTemplate(own[part], theirs[part], cv2.TM_CCOEFF_NORMED)[0, 0]) for part in parts
    )


class Describer:
    """Turns an upright face into blocks of features. No block depends on brightness or contrast."""

    def __init__(self, head: Head) -> None:
        self._head = head
        self._anchors, self._sites = (np.union1d(side, head.mirror[side]) for side in (_ANCHORS, _SITES))
        self._close = np.concatenate(
            [np.union1d(side, head.mirror[side]) for side in (_BROW_AND_EYE, _MOUTH)]
        )
        eyes = head.template[33, 1]
        grid = np.meshgrid(np.linspace(-0.68, 0.68, _COLUMNS), np.linspace(eyes - 0.42, eyes + 1.14, _ROWS))
        self._warp = _spline(head.template[self._anchors, :2], np.stack(grid, axis=-1).reshape(-1, 2))

    def describe(self, gray: Frame, face: Points) -> list[Array]:
        """Each block as two rows: of the face, and of its mirror image."""
        shape, _, size = align(face, self._head.template)
        crop, points = upright(gray, face, size)
        flipped = self._head.mirrored(points)
        flipped[:, 0] += _CROP - 1
        sides = (
            self._blocks(crop, points, shape),
            self._blocks(cv2.flip(crop, 1), flipped, self._head.mirrored(shape)),
        )
        return [np.array(pair, np.float32) for pair in zip(*sides, strict=True)]

    def _blocks(self, crop: Array, points: Points, shape: Points) -> list[Array]:
        source = (self._warp @ points[self._anchors]).reshape(_ROWS, _COLUMNS, 2)
        frontal = cv2.remap(crop, source, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)  # type: ignore[call-overload]
        small = cv2.resize(frontal, (_COLUMNS // 2, _ROWS // 2), interpolation=cv2.INTER_AREA)
        shading = small - cv2.GaussianBlur(small, (0, 0), 2)
        spread = np.sqrt(cv2.GaussianBlur(shading**2, (0, 0), 4))
        edges = _edges(crop, 8)
        return [
            shape[:468].ravel(),  # without the irises: gaze has a prior of its own
            _histograms(_edges(frontal, 12)),
            _edges_at(edges, points[self._sites, None] + _AROUND, 9, 1.8),
            _histograms(_creases(frontal)),
            (shading / (spread + 0.1 * spread.mean() + 1e-3)).ravel(),
            _edges_at(edges, points[self._close, None] + 0.6 * _AROUND, 5, 1.0),
            _directions(edges),
            _patches(crop, points[self._close]),
        ]
