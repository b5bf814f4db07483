"""Users' files on disk. They are written whole, all together, or not at all."""

import os
import shutil
from collections.abc import Collection, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from mightytiles.errors import InputError
from mightytiles.files.reading import Reading
from mightytiles.limits import MAX_FILE_BYTES
from mightytiles.words import one_line


def open_file(path: Path) -> Reading:
    name = one_line(str(path))
    try:
        if path.is_dir():
            inside = min(path.glob("*.toml"), default=None)
            raise InputError(f"{name} is a folder. Name {inside or 'a file inside it'}.")
        with path.open("rb") as file:
            return Reading(name, file.read(MAX_FILE_BYTES + 1))
    except FileNotFoundError:
        raise InputError(f"{name}: there is no such file.") from None
    except (OSError, ValueError) as error:
        raise InputError(f"{name} can't be read: {_cause(error)}.") from None


def new_folder(parent: Path, stem: str) -> Path:
    """A folder that doesn't exist yet. It is made when something is written there."""
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(parent / name for name in names if not (parent / name).exists())


def write_files(files: Mapping[Path, bytes], precious: Collection[Path] = ()) -> None:
    """A `precious` file is never replaced by other content."""
    made_folders: list[Path] = []
    staged: dict[Path, Path] = {}
    before: dict[Path, bytes | None] = {}
    path = next(iter(files))
    try:
        for path, data in files.items():
            if path.is_dir():
                raise InputError(f"{path} is a folder, so the file can't be written.")
            if path in precious and path.exists() and path.read_bytes() != data:
                raise InputError(
                    f"{path} already exists. Choose another place, or add --force to replace it."
                )
        for path, data in files.items():
            made_folders += [folder for folder in reversed(path.parents) if not folder.exists()]
            path.parent.mkdir(parents=True, exist_ok=True)
            _stage(path, data, staged)
        for path in files:
            old = path.read_bytes() if path.exists() else None
            before[path] = old
            staged[path].replace(path.resolve())
    except BaseException as error:
        _roll_back(staged, before, made_folders)
        if isinstance(error, PermissionError) and path.exists():
            raise InputError(
                f"{path} is locked or read-only: close {path.name} and try again."
            ) from None
        if isinstance(error, OSError | ValueError):
            raise InputError(f"{path} can't be written: {_cause(error)}.") from None
        raise


def write_picture(files: Mapping[Path, bytes], force: bool = False) -> None:
    """Pictures and exports replace their earlier selves, but never what could be a saved map."""
    saved = (".toml", ".txt", ".csv", ".tsv", ".xlsx", ".bak")
    write_files(files, [path for path in files if path.suffix.lower() in saved and not force])


def _stage(path: Path, data: bytes, staged: dict[Path, Path]) -> None:
    target = path.resolve()
    staged[path] = target.with_name(f".{target.name}.{os.getpid()}.part")
    with staged[path].open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    if target.exists():
        if not os.access(target, os.W_OK):
            raise PermissionError
        shutil.copymode(target, staged[path])


def _roll_back(
    staged: dict[Path, Path], before: Mapping[Path, bytes | None], made_folders: list[Path]
) -> None:
    for path, old in before.items():
        if not staged[path].exists():  # it has been moved into place
            with suppress(OSError):
                if old is None:
                    path.unlink()
                else:
                    _stage(path, old, staged)
                    staged[path].replace(path.resolve())
    for part in staged.values():
        with suppress(OSError):
            part.unlink()
    for folder in reversed(made_folders):
        with suppress(OSError):
            folder.rmdir()


def _cause(error: Exception) -> str:
    if isinstance(error, FileExistsError | NotADirectoryError):
        return "a file stands where a folder is needed"
    return (getattr(error, "strerror", None) or str(error)).lower()
