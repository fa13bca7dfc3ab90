"""Times what a user does once a review is open, and the other commands. Each is timed once."""

import json
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from . import corpus
from .measure import COMPLETE_QUEUE, PATIENCE_SECONDS, Figures, environment
from .terminal import Terminal

ESCAPE = "\x1b"
COMMENTS, ROUNDS = 1000, 10

# Each with the keys that lead up to it, the key that is timed, and the keys that lead back.
KEYS = {
    "Mark a unit": ("", "r", "u"),
    "Side by side": ("", "s", "s"),
    "Whole file": ("", "o", "o"),
    "Impact": ("", "i", ESCAPE),
    "File tree": ("", "f", ESCAPE),
    "Jump to a unit": ("", "\x10", ESCAPE),
    "Search": ("/return", "\r", ESCAPE),
}


def measure(klaub: str, repository: Path) -> Figures:
    with tempfile.TemporaryDirectory() as home, corpus.left_as_found(repository):
        reader = Terminal((klaub, "review"), repository, environment(home))
        try:
            _wait(reader, "", _has_queue)
            figures = _keys(reader) | _refreshes(reader, repository) | _conversation(reader)
        finally:
            reader.close("q")
        reader = Terminal((klaub, "review"), repository, environment(home))
        try:
            times = reader.first_showing({f"Open round {ROUNDS}": _has_queue}, PATIENCE_SECONDS)
        finally:
            reader.close("q")
        return figures | times | _commands(klaub, repository, home)


def _has_queue(screen: str) -> bool:
    return COMPLETE_QUEUE.search(screen) is not None


def _wait(reader: Terminal, keys: str, sign: Callable[[str], bool]) -> float:
    return reader.until(keys, sign, PATIENCE_SECONDS)


def _wait_for(reader: Terminal, keys: str, text: str) -> float:
    return _wait(reader, keys, lambda screen: text in screen)


def _keys(reader: Terminal) -> Figures:
    figures = {}
    for name, (before, key, after) in KEYS.items():
        if before:
            reader.press(before)
        figures[name] = reader.press(key) or 0.0
        reader.press(after)
    return figures


def _refreshes(reader: Terminal, repository: Path) -> Figures:
    """Each edit adds a function, which shows in the header's count."""

    def edit_and_refresh(functions: int, in_advance: bool) -> float:
        header = COMPLETE_QUEUE.findall(reader.text())[0]
        code = "".join(f"def timed_{n}():\n    return {n}\n" for n in range(functions))
        (repository / "timed.py").write_text(code)
        if in_advance:
            _wait_for(reader, "", "new changes")
        return _wait(reader, "R", lambda screen: _has_queue(screen) and header not in screen)

    began = time.monotonic()
    corpus.git(repository, "--no-optional-locks", "status", "--porcelain", "-uall")
    return {
        "`git status` alone": (time.monotonic() - began) * 1000,
        "First refresh, right after an edit": edit_and_refresh(1, in_advance=False),
        "Second refresh, right after an edit": edit_and_refresh(2, in_advance=False),
        "Refresh once the edit is announced": edit_and_refresh(3, in_advance=True),
    }


def _conversation(reader: Terminal) -> Figures:
    for number in range(1, ROUNDS):
        _wait_for(reader, "Cx\rF", f"Feedback, round {number}")
        reader.press("y")
        reader.press(ESCAPE)
    _wait_for(reader, "Cx\r" * (COMMENTS - ROUNDS + 1), f"Comments {COMMENTS}")
    reader.press("Cone more")
    figures = {f"Save a comment among {COMMENTS:,}": reader.press("\r") or 0.0}
    figures["Show their feedback"] = _wait_for(reader, "F", "Feedback, round")
    reader.press(ESCAPE)
    return figures


def _commands(klaub: str, repository: Path, home: str) -> Figures:
    figures = {}

    def run(*words: str) -> bytes:
        began = time.monotonic()
        done = subprocess.run(
            [klaub, *words], cwd=repository, env=environment(home), capture_output=True, check=True
        )
        figures[f"`{' '.join(words)}`"] = (time.monotonic() - began) * 1000
        return done.stdout

    step = {"id": "a", "title": "A", "ref": {"path": "timed.py", "symbol": "timed_0"}, "next": []}
    snapshot = json.loads(run("context"))["snapshot"]
    flow = {"version": 1, "snapshot": snapshot, "title": "Timed", "steps": [step]}
    (repository / ".klaub" / "flow.json").write_text(json.dumps(flow))
    run("flow", "validate")
    run("review", "--format", "json")
    run("reviews", "export", "--format", "sarif")
    run("doctor")
    return figures
