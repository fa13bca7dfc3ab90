"""Makes repositories in which one published release is committed and a later one is not."""

import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import time
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

# A line of the change is recognised on screen by this many characters from its start.
CLUE_LENGTH = 16


@dataclass(frozen=True)
class Change:
    form: Literal["sdist", "wheel", "npm", "crate"]
    package: str
    committed: str
    uncommitted: str
    # The part of the archive that becomes the worktree.
    top: str = "*"


CHANGES = {
    "flask": Change("sdist", "flask", "3.1.0", "3.1.1"),
    "rxjs": Change("npm", "rxjs", "7.5.7", "7.8.1", top="*/src"),
    "tokio": Change("crate", "tokio", "1.40.0", "1.41.0"),
    "django-patch": Change("sdist", "django", "5.2", "5.2.1"),
    "django-release": Change("sdist", "django", "5.1", "5.2"),
    "ansible": Change("wheel", "ansible", "11.0.0", "11.1.0", top=""),
}


def git(repository: Path, *arguments: str) -> str:
    """Runs git without the user's settings, and without letting it refresh the index."""
    environment = {
        "PATH": os.environ["PATH"],
        "GIT_CONFIG_NOSYSTEM": "1",
        "GIT_OPTIONAL_LOCKS": "0",
    }
    settings = ["user.name=Benchmark", "user.email=benchmark@example.com", "gc.auto=0"]
    command = ["git", *(word for it in settings for word in ("-c", it)), *arguments]
    output = subprocess.check_output(command, cwd=repository, env=environment)
    return output.decode(errors="surrogateescape")


def ensure(folder: Path, name: str) -> Path:
    """The repository of that name in `folder`, which is built unless it is there."""
    repository, change = folder / name, CHANGES[name]
    if repository.exists():
        return repository
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        old = _unpack(change, change.committed, Path(scratch, "old"))
        new = _unpack(change, change.uncommitted, Path(scratch, "new"))
        git(old, "init", "--quiet", "--initial-branch=main")
        git(old, "add", "--all")
        git(old, "commit", "--quiet", f"--message={change.package} {change.committed}")
        git(old, "gc", "--quiet")
        (old / ".git").rename(new / ".git")
        # Git distrusts what its index says of a file that is as young as the index.
        time.sleep(2)
        git(new, "update-index", "-q", "--refresh")
        new.rename(repository)
    return repository


def _download(change: Change, version: str, folder: Path) -> Path:
    """Gets one release's archive through its registry's usual client."""
    name = change.package
    pip = [
        sys.executable,
        "-m",
        "pip",
        "download",
        "--quiet",
        "--no-deps",
        f"{name}=={version}",
    ]
    commands = {
        "sdist": [*pip, f"--no-binary={name}"],
        "wheel": [*pip, f"--only-binary={name}"],
        "npm": ["npm", "pack", "--silent", f"{name}@{version}"],
        "crate": ["cargo", "info", "--quiet", f"{name}@{version}"],
    }
    subprocess.check_output(commands[change.form], cwd=folder)
    if change.form != "crate":
        return next(folder.iterdir())
    cargo_home = Path(os.environ.get("CARGO_HOME", Path.home() / ".cargo"))
    return next(cargo_home.glob(f"registry/cache/*/{name}-{version}.crate"))


def _unpack(change: Change, version: str, folder: Path) -> Path:
    folder.mkdir()
    archive, contents = _download(change, version, folder), folder / "contents"
    if change.form == "wheel":
        with zipfile.ZipFile(archive) as wheel:
            wheel.extractall(contents)
    else:
        with tarfile.open(archive) as tar:
            tar.extractall(contents, filter="data")
    # Modes differ between releases for no reason, and times are often fixed, which fools git.
    for file in filter(Path.is_file, contents.rglob("*")):
        file.chmod(0o644)
        file.touch()
    return next(contents.glob(change.top)) if change.top else contents


def size(repository: Path) -> tuple[int, int]:
    """How many files are committed, and how many differ."""
    changed = git(repository, "status", "--porcelain", "-z", "--no-renames", "-uall")
    return git(repository, "ls-files", "-z").count("\0"), changed.count("\0")


def clues(repository: Path) -> frozenset[str]:
    """How the changed lines begin, leaving out any that a list of files or names might show."""
    patch = git(repository, "diff-index", "--patch", "--unified=0", "HEAD").split("\n")
    lines = [line[1:] for line in patch if line.startswith(("+", "-"))]
    untracked = git(repository, "ls-files", "-z", "--others", "--exclude-standard")
    for name in filter(None, untracked.split("\0")):
        lines += (repository / name).read_text(errors="replace").split("\n")
    starts = (line.strip()[:CLUE_LENGTH] for line in lines)
    return frozenset(it for it in starts if len(it) == CLUE_LENGTH and 0 < it.count(" ") < 6)


@contextmanager
def left_as_found(repository: Path) -> Iterator[None]:
    """Removes what a program adds at the top of the worktree or of the git directory."""

    def entries() -> set[Path]:
        return {*repository.iterdir(), *(repository / ".git").iterdir()}

    before = entries()
    try:
        yield
    finally:
        for added in entries() - before:
            if added.is_dir() and not added.is_symlink():
                shutil.rmtree(added)
            else:
                added.unlink()
