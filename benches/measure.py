"""Opens a review in one program, cold, warm and after an edit, and takes each figure."""

import os
import re
import statistics
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from . import corpus
from .terminal import Terminal

PATIENCE_SECONDS = 180
KEYS = "j" * 15 + "k" * 15
# Both Klaubs put this in their header once the queue is complete.
COMPLETE_QUEUE = re.compile(r"\d+/[1-9][\d,]* reviewed")

Figures = dict[str, float]


@dataclass(frozen=True)
class Program:
    name: str
    command: tuple[str, ...]
    quit_keys: str
    opens_on_diff: bool
    has_queue: bool


def environment(home: str) -> dict[str, str]:
    return {
        "HOME": home,
        "PATH": os.environ["PATH"],
        "LANG": "C.UTF-8",
        "TERM": "xterm-256color",
        "COLORTERM": "truecolor",
    }


def measure(program: Program, repository: Path, clues: frozenset[str]) -> Figures:
    """The cold run has an empty home. Each later one has what the one before left there."""
    with tempfile.TemporaryDirectory() as home:
        cold = _open(program, repository, clues, home, keys="")
        warm = _open(program, repository, clues, home, keys=KEYS)
        with corpus.left_as_found(repository):
            (repository / "timed.py").write_text("def timed():\n    return 1\n")
            edited = _open(program, repository, clues, home, keys="")
    return (
        warm
        | {f"cold {name}": value for name, value in cold.items()}
        | {f"edited {name}": value for name, value in edited.items()}
        | {"memory": max(run["memory"] for run in (cold, warm, edited))}
    )


def medians(runs: Sequence[Figures]) -> Figures:
    names = {name for run in runs for name in run}
    return {name: statistics.median(run[name] for run in runs if name in run) for name in names}


def _open(
    program: Program, repository: Path, clues: frozenset[str], home: str, keys: str
) -> Figures:
    signs: dict[str, Callable[[str], bool]] = {}
    if program.opens_on_diff:
        signs["diff"] = lambda screen: any(
            screen[at : at + corpus.CLUE_LENGTH] in clues for at in range(len(screen))
        )
    if program.has_queue:
        signs["queue"] = lambda screen: COMPLETE_QUEUE.search(screen) is not None
    with corpus.left_as_found(repository):
        terminal = Terminal(program.command, repository, environment(home))
        try:
            figures = terminal.first_showing(signs, PATIENCE_SECONDS)
            redraws = [took for took in map(terminal.press, keys) if took is not None]
        except RuntimeError as error:
            raise SystemExit(f"{program.name} in {repository} {error}") from error
        finally:
            memory = terminal.close(program.quit_keys)
    if redraws:
        figures |= {"key": statistics.median(redraws), "worst key": max(redraws)}
    return figures | {"memory": memory}
