"""Does the order lead to the code that later needed fixing?

Each bug fix in a project's history is blamed back to the commits that wrote the lines it changed.
Such a commit is then read in several orders, for a fifth of its changed lines.
"""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from .review import Json, ReviewFailed, git, review

FIXES_PER_PROJECT = 250
# A fix that touches more files is a sweep, and a commit with fewer units has no order to speak of.
MOST_FILES_IN_A_FIX = 8
FEWEST_UNITS = 5
BUDGET = 0.2
SHUFFLES = 50

IS_FIX = re.compile(r"\b(fix(e[sd])?|bug|regression|crash|panic)\b", re.IGNORECASE)
IS_CHORE = re.compile(
    r"\b(typos?|docs?|documentation|readme|changelog|lint\w*|clippy|mypy|ci|tests?|spelling"
    r"|format\w*|comments?|links?|warnings?)\b",
    re.IGNORECASE,
)
IS_SOURCE = re.compile(r"\.(py|tsx?|jsx?|rs|go)$")
IS_TEST = re.compile(r"(^|/)(tests?|__tests__)/|[._](test|spec)\.|(^|/)test_")
IS_CODE_LINE = re.compile(r"\t\s*(?!#|//|/\*|\*)\W*\w")

# The lines of a commit that a fix changed, by path.
Faults = dict[str, set[int]]
Order = Callable[[list[Json]], list[Json]]


@dataclass
class Sample:
    units: list[Json]
    faults: Faults


def size(unit: Json) -> int:
    return len(unit["added"]) + len(unit["removed"])


def by_path(units: list[Json]) -> list[Json]:
    return sorted(units, key=lambda unit: (unit["path"], unit["line"]))


def orders() -> dict[str, list[Order]]:
    def shuffled(seed: int) -> Order:
        return lambda units: random.Random(seed).sample(by_path(units), len(units))

    return {
        "Klaub": [list],
        "path order": [by_path],
        "largest first": [lambda units: sorted(by_path(units), key=size, reverse=True)],
        "smallest first": [lambda units: sorted(by_path(units), key=size)],
        "random": [shuffled(seed) for seed in range(SHUFFLES)],
    }


def fixes(repo: Path) -> list[str]:
    log = git(repo, "log", "--no-merges", "--min-parents=1", "--format=%H %s").splitlines()
    found = [line.split()[0] for line in log if IS_FIX.search(line) and not IS_CHORE.search(line)]
    return found[:FIXES_PER_PROJECT]


def replaced_lines(repo: Path, fix: str) -> dict[str, list[str]]:
    """The lines that a fix edited or deleted, as arguments to `git blame`, by path."""
    ranges: dict[str, list[str]] = {}
    path = ""
    for line in git(repo, "diff", "-U0", "-w", "--no-renames", f"{fix}^", fix).splitlines():
        if line.startswith("diff --git a/"):
            path = line.rpartition(" b/")[2]
            ranges[path] = []
        elif (hunk := re.match(r"@@ -(\d+)(?:,(\d+))? ", line)) and hunk[2] != "0":
            ranges[path].append(f"-L{hunk[1]},+{hunk[2] or 1}")
    return ranges if len(ranges) <= MOST_FILES_IN_A_FIX else {}


def blame(repo: Path, fix: str) -> Iterator[tuple[str, str, int]]:
    """The commit, path and line where each line of code that a fix changed was written."""
    for path, ranges in replaced_lines(repo, fix).items():
        if not ranges or not IS_SOURCE.search(path) or IS_TEST.search(path):
            continue
        commit, origin, number = "", "", 0
        report = git(repo, "blame", "--line-porcelain", "-w", *ranges, f"{fix}^", "--", path)
        for line in report.split("\n"):
            if header := re.match(r"([0-9a-f]{40}) (\d+) ", line):
                commit, number = header[1], int(header[2])
            elif line.startswith("filename "):
                origin = line.removeprefix("filename ")
            elif IS_CODE_LINE.match(line):
                yield commit, origin, number


def faulty_commits(repo: Path) -> dict[str, Faults]:
    ordinary = set(git(repo, "rev-list", "--no-merges", "--min-parents=1", "HEAD").split())
    faults: dict[str, Faults] = defaultdict(lambda: defaultdict(set))
    for fix in fixes(repo):
        for commit, path, line in blame(repo, fix):
            if commit in ordinary:
                faults[commit][path].add(line)
    return {commit: dict(paths) for commit, paths in faults.items()}


def is_faulty(unit: Json, faults: Faults) -> bool:
    return not faults.get(unit["path"], set()).isdisjoint(unit["added"])


def shares_read(units: list[Json], faults: Faults) -> list[float]:
    """For each faulty unit, the share of its lines that is read before the budget runs out."""
    left = BUDGET * sum(map(size, units))
    shares = []
    for unit in units:
        if is_faulty(unit, faults):
            shares.append(min(max(left / size(unit), 0), 1))
        left -= size(unit)
    return shares


def score(samples: list[Sample], variants: list[Order], credit: Callable[[float], float]) -> float:
    """Each commit counts once, however many of its units were faulty."""
    return fmean(
        fmean(map(credit, shares_read(order(sample.units), sample.faults)))
        for sample in samples
        for order in variants
    )


def unclaimed(repo: Path, version: str, claimed: list[int]) -> list[str] | None:
    """The lines of `commit:path` that no unit claims, or None if one is claimed twice."""
    taken = set(claimed)
    if len(taken) < len(claimed):
        return None
    text = git(repo, "show", version) if version else ""
    lines = text.removesuffix("\n").split("\n") if text else []
    return [line for number, line in enumerate(lines, 1) if number not in taken]


def hides_a_line(repo: Path, commit: str, result: Json) -> bool:
    added: dict[str, list[int]] = defaultdict(list)
    removed: dict[str, list[int]] = defaultdict(list)
    for unit in result["units"]:
        added[unit["path"]] += unit["added"]
        removed[unit["old_path"] or unit["path"]] += unit["removed"]
    for file in result["files"]:
        path, old_path = file["path"], file["old_path"] or file["path"]
        if file["note"] and not added[path] and not removed[old_path]:
            continue
        before = "" if file["status"] == "added" else f"{commit}^:{old_path}"
        after = "" if file["status"] == "removed" else f"{commit}:{path}"
        rest = unclaimed(repo, before, removed[old_path])
        if rest is None or rest != unclaimed(repo, after, added[path]):
            return True
    return False


def rows(samples: list[Sample]) -> list[tuple[str, str]]:
    def compared(credit: Callable[[float], float]) -> str:
        scores = (f"{name} {score(samples, it, credit):.1%}" for name, it in orders().items())
        return ", ".join(scores)

    priorities = [unit["priority"] for sample in samples for unit in sample.units]
    p0, p1 = (priorities.count(it) / len(priorities) for it in ("P0", "P1"))
    faulty = sum(is_faulty(unit, sample.faults) for sample in samples for unit in sample.units)
    return [
        (
            "Later-fixed units reached in the first 20% of changed lines",
            f"{compared(bool)} ({faulty} units in {len(samples)} commits)",
        ),
        ("The same, counting only the share of each that is read by then", compared(float)),
        ("Units that are P0 / P0 or P1", f"{p0:.1%} / {p0 + p1:.1%} ({len(priorities)} units)"),
    ]


def is_telling(sample: Sample) -> bool:
    has_fault = any(is_faulty(unit, sample.faults) for unit in sample.units)
    return has_fault and len(sample.units) >= FEWEST_UNITS


def measure(klaub: Path, repos: list[Path]) -> list[tuple[str, str]]:
    samples, failures, commits = [], [], 0
    for repo in repos:
        for commit, faults in faulty_commits(repo).items():
            commits += 1
            try:
                result = review(klaub, repo, commit)
            except ReviewFailed:
                failures.append(commit[:10])
                continue
            if hides_a_line(repo, commit, result):
                failures.append(commit[:10])
            samples.append(Sample(result["units"], faults))
    failed = " ".join([f"{len(failures)} ({commits} commits)", *failures])
    return [
        *rows(list(filter(is_telling, samples))),
        ("Panics, hangs, or lines in no unit", failed),
    ]
