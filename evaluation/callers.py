"""Holds the callers that Klaub lists against those that each language's own tools find."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from . import oracles
from .oracles.answers import Answers, Call, Function, Line
from .review import git, review, scratch_clone, share

BATCHES = 8
"""The functions are edited a few files at a time, so that most callers are in unchanged files."""

log = logging.getLogger(__name__)


def measure(klaub: Path, repos: list[Path]) -> list[tuple[str, str]]:
    tallies = {}
    for repo in repos:
        oracle, answers = oracles.answers(repo)
        tallies[f" ({repo.name}, by {oracle})"] = tally(klaub, repo, answers)
    tallies = {"": sum(tallies.values(), Counter[str]()), **tallies}
    rows = [
        ("`sure` callers that are right", "right", "judged"),
        ("`sure` callers that the oracle cannot judge", "unjudged", "sure"),
        ("True call sites listed at all", "listed", "true"),
        ("True call sites listed as `sure`", "right", "true"),
    ]
    return [
        (title + scope, share(counts[part], counts[whole]))
        for title, part, whole in rows
        for scope, counts in tallies.items()
    ]


def tally(klaub: Path, repo: Path, answers: Answers) -> Counter[str]:
    true_sites: dict[Line, set[Line]] = defaultdict(set)
    calls_at: dict[Line, list[Call]] = defaultdict(list)
    for call in answers.calls:
        calls_at[call.path, call.line].append(call)
        for target in call.targets:
            true_sites[target].add((call.path, call.line))
    examined = {call.path for call in answers.calls}
    counts = Counter[str]()
    for function, listed in listed_callers(klaub, repo, answers.functions):
        true = true_sites[function.path, function.line]
        sure = {site for site, confidence in listed.items() if confidence == "sure"}
        unjudged = {
            site
            for site in sure - true
            if site[0] not in examined or is_unknown(calls_at[site], function)
        }
        counts.update(true=len(true), listed=len(true & listed.keys()), right=len(true & sure))
        counts.update(sure=len(sure), unjudged=len(unjudged), judged=len(sure - unjudged))
        misses = {
            "wrong": sure - true - unjudged,
            "unlisted": true - listed.keys(),
            "unsure": true & listed.keys() - sure,
        }
        for kind, sites in misses.items():
            for path, line in sorted(sites):
                log.info("%s %s %s:%d -> %s:%d %s", kind, repo.name, path, line, *function)
    return counts


def is_unknown(calls: list[Call], function: Function) -> bool:
    """Whether the oracle failed on a call that may be the one that Klaub means."""
    named = [call for call in calls if call.name == function.name]
    return any(not call.targets for call in named or calls)


def listed_callers(
    klaub: Path, repo: Path, functions: list[Function]
) -> Iterator[tuple[Function, dict[Line, str]]]:
    """Puts a comment at the end of each function's first line, and reviews that."""
    paths = sorted({function.path for function in functions})
    with scratch_clone(repo) as clone:
        for batch in range(BATCHES):
            git(clone, "checkout", "--quiet", "HEAD", "--", ".")
            edited = [it for it in functions if it.path in paths[batch::BATCHES]]
            for function in edited:
                append_comment(clone / function.path, function.line)
            units = review(klaub, clone, "--base", "HEAD")["units"] if edited else []
            by_line = {(unit["path"], unit["line"]): unit["callers"] for unit in units}
            for function in edited:
                callers = by_line.get((function.path, function.line), [])
                yield function, {(it["path"], it["line"]): it["confidence"] for it in callers}


def append_comment(file: Path, line: int) -> None:
    lines = file.read_bytes().split(b"\n")
    lines[line - 1] = lines[line - 1].rstrip() + (b"  # x" if file.suffix == ".py" else b" // x")
    file.write_bytes(b"\n".join(lines))
