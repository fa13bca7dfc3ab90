"""Counts the merged commits, which compiled and passed, that Klaub says left something broken."""

import logging
from pathlib import Path

from .review import ReviewFailed, commits, introduced, review, share

COMMITS = 500
RULES = ("broken-reference", "caller-not-updated", "syntax-error")

log = logging.getLogger(__name__)


def measure(klaub: Path, repos: list[Path]) -> list[tuple[str, str]]:
    each = -(-COMMITS // len(repos))
    sample = [(repo, it) for repo in repos for it in commits(repo, each, first_parent=True)]
    raised = [rules_raised(klaub, repo, commit) for repo, commit in sample]
    title = "Merged commits with a false alarm"
    return [
        (title, share(sum(map(bool, raised)), len(raised))),
        *((f"{title} ({it})", share(sum(it in r for r in raised), len(raised))) for it in RULES),
    ]


def rules_raised(klaub: Path, repo: Path, commit: str) -> set[str]:
    """A review that fails counts as an alarm."""
    try:
        units = review(klaub, repo, f"{commit}^..{commit}")["units"]
    except ReviewFailed as failure:
        log.warning("%s", failure)
        return {"failure"}
    alarms = [(unit, it) for unit in units for it in introduced(unit) if it["rule"] in RULES]
    for unit, alarm in alarms:
        where = f"{unit['path']}:{alarm['line']} {unit['name']}"
        log.info("alarm %s %.10s %s %s", repo.name, commit, alarm["rule"], where)
    return {alarm["rule"] for _, alarm in alarms}
