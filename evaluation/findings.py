"""Would a reviewer want to see the findings?

Draws a seeded sample of the findings that real commits introduce and looks each up among the
labels, which are model-labelled. To label more, print the ones that have no label yet:

    python3 -m evaluation.findings KLAUB REPO...
"""

import csv
import hashlib
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from .review import git, introduced, review

LABELS = Path(__file__).with_name("finding_labels.tsv")
COMMITS_PER_PROJECT = 400
SAMPLE = 100
SEED = "klaub"
# These are held against commits that are known to work.
MEASURED_ELSEWHERE = {"broken-reference", "caller-not-updated", "syntax-error"}
ON_THE_OLD_SIDE = {"guard-removed", "assertion-removed", "test-removed"}


class Finding(NamedTuple):
    commit: str
    path: str
    line: str
    rule: str


def lot(finding: Finding) -> bytes:
    """A place in the draw that does not depend on what else was found."""
    return hashlib.sha256(" ".join([SEED, *finding]).encode()).digest()


def candidates(klaub: Path, repo: Path) -> Iterator[Finding]:
    """One finding for each rule in each commit, so that no sweeping commit fills the sample."""
    log = git(
        repo,
        "rev-list",
        "--no-merges",
        "--min-parents=1",
        f"-{COMMITS_PER_PROJECT}",
        "HEAD",
    )
    for commit in log.split():
        found = [
            Finding(commit[:12], unit["path"], str(it["line"]), it["rule"])
            for unit in review(klaub, repo, commit)["units"]
            for it in introduced(unit)
            if it["rule"] not in MEASURED_ELSEWHERE
        ]
        for rule in {finding.rule for finding in found}:
            yield min((it for it in found if it.rule == rule), key=lambda it: lot(it)[::-1])


def draw(klaub: Path, repos: list[Path]) -> dict[Finding, Path]:
    found = {finding: repo for repo in repos for finding in candidates(klaub, repo)}
    return {finding: found[finding] for finding in sorted(found, key=lot)[:SAMPLE]}


def labels() -> dict[Finding, bool]:
    with LABELS.open(newline="") as file:
        return {
            Finding(*(row[field] for field in Finding._fields)): row["wanted"] == "yes"
            for row in csv.DictReader(file, delimiter="\t")
        }


def measure(klaub: Path, repos: list[Path]) -> list[tuple[str, str]]:
    known, sample = labels(), draw(klaub, repos)
    labelled = Counter(finding.rule for finding in sample if finding in known)
    wanted = Counter(finding.rule for finding in sample if known.get(finding))
    by_rule = ", ".join(f"{rule} {wanted[rule]}/{count}" for rule, count in labelled.most_common())
    total = f"{wanted.total()} of {labelled.total()} model-labelled, in a sample of {len(sample)}"
    return [
        ("Other introduced findings that a reviewer would want to see", total),
        ("The same, by rule", by_rule),
    ]


def surroundings(repo: Path, finding: Finding) -> Iterator[str]:
    """The lines of the commit's diff that are near the finding."""
    other_side = "+" if finding.rule in ON_THE_OLD_SIDE else "-"
    diff = git(repo, "show", "--format=", "-U1000000", finding.commit, "--", finding.path)
    number = 0
    for line in diff.partition("\n@@")[2].split("\n")[1:]:
        number += not line.startswith(other_side)
        if abs(number - int(finding.line)) <= 6:
            is_it = number == int(finding.line) and not line.startswith(other_side)
            yield ("> " if is_it else "  ") + line


def print_unlabelled(klaub: Path, repos: list[Path]) -> None:
    known = labels()
    for finding, repo in draw(klaub, repos).items():
        if finding not in known:
            subject = git(repo, "log", "-1", "--format=%s", finding.commit).strip()
            print(
                "\t".join(finding),
                f"# {subject}",
                *surroundings(repo, finding),
                "",
                sep="\n",
            )


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    print_unlabelled(Path(sys.argv[1]).resolve(), [Path(repo) for repo in sys.argv[2:]])
