"""Plants an agent's slips in real calls, a wrong name or too many arguments, and counts those found."""

import logging
import random
from collections.abc import Callable
from pathlib import Path

from . import oracles
from .oracles.answers import Call
from .review import git, introduced, review, scratch_clone, share

ROUNDS = 8
"""Each round spoils one call in every file, so that one slip does not hide another."""

SLIPS: dict[str, tuple[str, Callable[[Call], str]]] = {
    "A misspelt call": ("broken-reference", lambda call: f"{call.name}x{call.line}("),
    "A call with too many arguments": (
        "caller-not-updated",
        lambda call: f"{call.name}({'0, ' * 20}",
    ),
}
"""The rule that should find each, and what is written for the call's name and opening bracket."""

log = logging.getLogger(__name__)


def measure(klaub: Path, repos: list[Path]) -> list[tuple[str, str]]:
    rows = []
    for title, (rule, spoilt) in SLIPS.items():
        by_scope = {f" ({repo.name})": found(klaub, repo, rule, spoilt) for repo in repos}
        by_scope = {"": [it for results in by_scope.values() for it in results], **by_scope}
        for scope, results in by_scope.items():
            rows.append((f"{title} is found{scope}", share(sum(results), len(results))))
    return rows


def found(klaub: Path, repo: Path, rule: str, spoilt: Callable[[Call], str]) -> list[bool]:
    """For each slip, whether the rule is raised on its line."""
    results = []
    with scratch_clone(repo) as clone:
        for calls in samples(repo):
            git(clone, "checkout", "--quiet", "HEAD", "--", ".")
            planted = [call for call in calls if plant(clone, call, spoilt(call))]
            units = review(klaub, clone, "--base", "HEAD")["units"]
            raised = {(u["path"], it["line"], it["rule"]) for u in units for it in introduced(u)}
            for call in planted:
                results.append((call.path, call.line, rule) in raised)
                if not results[-1]:
                    log.info("missed %s %s %s:%d %s", rule, repo.name, *call[:3])
    return results


def samples(repo: Path) -> list[list[Call]]:
    """For each round, one call of a function of the project's from each file that has one left."""
    _, answers = oracles.answers(repo)
    functions = {(function.path, function.line) for function in answers.functions}
    calls = [call for call in answers.calls if functions.intersection(call.targets)]
    random.Random(0).shuffle(calls)
    rounds: list[dict[str, Call]] = [{} for _ in range(ROUNDS)]
    for call in calls:
        with_room = next((it for it in rounds if call.path not in it), {})
        with_room[call.path] = call
    return [list(it.values()) for it in rounds]


def plant(clone: Path, call: Call, spoilt: str) -> bool:
    """False unless the line plainly has the call, and only once."""
    file = clone / call.path
    lines = file.read_bytes().split(b"\n")
    written = f"{call.name}(".encode()
    if lines[call.line - 1].count(written) != 1:
        return False
    lines[call.line - 1] = lines[call.line - 1].replace(written, spoilt.encode())
    file.write_bytes(b"\n".join(lines))
    return True
