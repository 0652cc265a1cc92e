"""Names for the arrays that pass through perception, and the file that stores a model's."""

import io
import json
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from buddy_types import InputError
from buddy_types.documents import user_path
from buddy_types.whole_files import write_whole

Frame: TypeAlias = NDArray[Any]  # rows x columns x 3 bytes, in OpenCV's order: blue, green, red
Points: TypeAlias = NDArray[Any]  # a row for each landmark: x and y in pixels, and depth on the same scale
Array: TypeAlias = NDArray[Any]

VERSION = 1
MAX_MODEL_BYTES = 200 * 2**20  # unpacked


def save_arrays(path: Path, kind: str, arrays: Mapping[str, Array]) -> None:
    """Write a model as an .npz file. The same arrays give the same bytes."""
    header = np.array(json.dumps({"kind": kind, "version": VERSION}))
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, array in {"header": header, **arrays}.items():
            content = io.BytesIO()
            np.save(content, array, allow_pickle=False)
            archive.writestr(zipfile.ZipInfo(f"{name}.npy"), content.getvalue(), zipfile.ZIP_DEFLATED)
    write_whole(path, file.getvalue())


def load_arrays(path: str | Path, kind: str) -> dict[str, Array]:
    """The numbers of a model file of the given kind. Nothing in the file is run."""
    try:
        with zipfile.ZipFile(user_path(path)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_MODEL_BYTES:
                raise InputError(f"{path} is larger than the limit of {MAX_MODEL_BYTES >> 20} MiB")
            arrays = {
                name.removesuffix(".npy"): np.load(io.BytesIO(archive.read(name)), allow_pickle=False)
                for name in archive.namelist()
            }
        header = json.loads(str(arrays.pop("header")))
        if header["version"] > VERSION:
            raise InputError(f"{path} was written by a newer Chess Buddy: upgrade to read it")
        if header["kind"] != kind:
            raise InputError(f"{path} is a {header['kind']} model, but a {kind} model is needed here")
        if not all(np.isfinite(array).all() for array in arrays.values()):
            raise InputError(f"{path} is damaged: it holds numbers that are not finite")
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"cannot read the model {path}: {error.strerror}") from None
    except (zipfile.BadZipFile, zlib.error, ValueError, KeyError, TypeError, EOFError, MemoryError):
        raise InputError(f"{path} is not a model file from `chess-buddy train`") from None
    return arrays
