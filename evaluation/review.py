"""Runs git and Klaub on a repository, which it never writes to."""

import json
import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

Json = dict[str, Any]

CACHE = Path(tempfile.gettempdir()) / f"klaub-evaluation-{os.getuid()}"
"""Klaub's parse cache and the oracles' answers, kept between runs and apart from the user's own."""

REVIEW_SECONDS = 120
SOURCE_PATTERNS = ("*.py", "*.ts", "*.tsx", "*.rs", "*.go", "*.java")


class ReviewFailed(Exception):
    """Klaub panicked, hung or printed something other than JSON."""


def git(repo: Path, *arguments: str, stdin: str | None = None) -> str:
    done = subprocess.run(
        ["git", "-c", "core.quotePath=false", *arguments],
        cwd=repo,
        input=None if stdin is None else stdin.encode(errors="surrogateescape"),
        capture_output=True,
        check=True,
    )
    return done.stdout.decode(errors="surrogateescape")


def commits(repo: Path, count: int, *, first_parent: bool = False) -> list[str]:
    """The newest commits that change source, without merges and without the root.

    With `first_parent`, the states that the main branch itself went through, merges included.
    """
    history = "--first-parent" if first_parent else "--no-merges"
    limits = [history, "--min-parents=1", f"--max-count={count}"]
    return git(repo, "rev-list", *limits, "HEAD", "--", *SOURCE_PATTERNS).split()


def review(klaub: Path, repo: Path, *scope: str) -> Json:
    """What `klaub review --format json` prints for a commit, a range or any other scope."""
    CACHE.mkdir(mode=0o700, exist_ok=True)
    homes = {f"XDG_{kind}_HOME": str(CACHE / kind.lower()) for kind in ("CACHE", "STATE", "CONFIG")}
    try:
        done = subprocess.run(
            [klaub.resolve(), "review", "--format", "json", *scope],
            cwd=repo,
            env=os.environ | homes,
            capture_output=True,
            timeout=REVIEW_SECONDS,
            check=True,
        )
        result: Json = json.loads(done.stdout)
    except subprocess.CalledProcessError as error:
        cause = error.stderr.decode(errors="replace")[:300]
        raise ReviewFailed(f"{repo.name} {' '.join(scope)}: {cause}") from error
    except (subprocess.TimeoutExpired, ValueError) as error:
        raise ReviewFailed(f"{repo.name} {' '.join(scope)}: {error}") from error
    return result


def introduced(unit: Json) -> list[Json]:
    return [finding for finding in unit["findings"] if finding["state"] == "introduced"]


@contextmanager
def scratch_clone(repo: Path) -> Iterator[Path]:
    """A clone with nothing checked out, which shares the repository's objects."""
    with tempfile.TemporaryDirectory() as scratch:
        clone = Path(scratch).resolve() / repo.name
        git(repo, "clone", "--quiet", "--shared", "--no-checkout", ".", str(clone))
        yield clone


def share(part: int, whole: int) -> str:
    """`97.5% (39 of 40)`."""
    return f"{part / whole:.1%} ({part:,} of {whole:,})" if whole else "nothing to measure"
