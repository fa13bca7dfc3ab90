"""Takes one caller's update out of real renames and signature changes, and sees if Klaub notices."""

import json
import logging
from contextlib import ExitStack
from itertools import islice, zip_longest
from pathlib import Path

from .review import CACHE, git, introduced, review, scratch_clone, share
from .updates import Hunk, Update, updates

CHANGES = 100
RULES = ("broken-reference", "caller-not-updated")

log = logging.getLogger(__name__)


def measure(klaub: Path, repos: list[Path]) -> list[tuple[str, str]]:
    in_turn = zip_longest(*([(repo, it) for it in saved_updates(repo)] for repo in repos))
    sample = [pair for turn in in_turn for pair in turn if pair][:CHANGES]
    results: dict[str, list[bool]] = {"": []}
    with ExitStack() as stack:
        clones = {repo: stack.enter_context(scratch_clone(repo)) for repo in repos}
        for repo, update in sample:
            found = is_noticed(klaub, clones[repo], update)
            for scope in ("", f" ({repo.name})"):
                results.setdefault(scope, []).append(found)
    title = "Callers left behind that are found"
    return [(title + scope, share(sum(found), len(found))) for scope, found in results.items()]


def saved_updates(repo: Path) -> list[Update]:
    saved = CACHE / f"updates-{git(repo, 'rev-parse', 'HEAD').strip()}.json"
    if not saved.exists():
        CACHE.mkdir(mode=0o700, exist_ok=True)
        saved.write_text(json.dumps(list(islice(updates(repo), CHANGES))))
    return [
        Update(commit, kind, name, Hunk(*hunk))
        for commit, kind, name, hunk in json.loads(saved.read_text())
    ]


def is_noticed(klaub: Path, clone: Path, update: Update) -> bool:
    """It counts only if the finding points to the very lines that were put back."""
    hunk = update.hunk
    units = review(klaub, clone, f"{update.commit}^..{without(clone, update)}")["units"]
    flagged = [unit for unit in units if any(it["rule"] in RULES for it in introduced(unit))]
    restored = range(hunk.line, hunk.line + len(hunk.removed))
    sites = (site for unit in flagged for site in unit["callers"] if site["confidence"] == "sure")
    found = any(site["path"] == hunk.path and site["line"] in restored for site in sites)
    if not found:
        where = f"{update.kind} {update.name} {hunk.path}:{hunk.line}"
        log.info("missed %s %.10s %s %s", clone.name, update.commit, where, hunk.removed[0].strip())
    return found


def without(clone: Path, update: Update) -> str:
    """A commit like the update's own, with that one hunk undone."""
    hunk = update.hunk
    lines = git(clone, "show", f"{update.commit}:{hunk.path}").split("\n")
    lines[hunk.line - 1 : hunk.line - 1 + len(hunk.added)] = hunk.removed
    blob = git(clone, "hash-object", "-w", "--stdin", stdin="\n".join(lines)).strip()
    git(clone, "read-tree", update.commit)
    git(clone, "update-index", "--cacheinfo", "100644", blob, hunk.path)
    author = ["-c", "user.name=evaluation", "-c", "user.email=evaluation@example.invalid"]
    tree = git(clone, "write-tree").strip()
    return git(clone, *author, "commit-tree", "-p", f"{update.commit}^", "-m", "x", tree).strip()
