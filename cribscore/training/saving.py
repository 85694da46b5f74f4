"""Writes a shipped table."""

import numpy as np

from cribscore.data import Array, path_of


def save(name: str, arrays: dict[str, Array]) -> int:
    """Replace the file in one step, so that no half of it is ever left. Gives its size."""
    path = path_of(name)
    path.parent.mkdir(exist_ok=True)
    draft = path.with_suffix(".partial")
    try:
        with draft.open("wb") as file:
            np.savez_compressed(file, **arrays)  # type: ignore[arg-type]
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    return path.stat().st_size
