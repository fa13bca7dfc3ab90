"""Asks each language's own tools where every call in a project goes."""

import json
import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from ..review import CACHE, git, scratch_clone
from . import go, python, rust, typescript
from .answers import Answers, Call, Function

ORACLES: dict[str, tuple[str, Callable[[Path, list[str]], Answers]]] = {
    ".py": ("jedi", python.ask),
    ".ts": ("the TypeScript compiler", typescript.ask),
    ".rs": ("rustc", rust.ask),
    ".go": ("gopls", go.ask),
}


def answers(repo: Path) -> tuple[str, Answers]:
    """The oracle for a project's main language, and what it says of HEAD."""
    paths = git(repo, "ls-tree", "-r", "--name-only", "HEAD").splitlines()
    suffix = Counter(Path(p).suffix for p in paths if Path(p).suffix in ORACLES).most_common()[0][0]
    name, ask = ORACLES[suffix]
    saved = CACHE / f"calls-{git(repo, 'rev-parse', 'HEAD').strip()}.json"
    if not saved.exists():
        with scratch_clone(repo) as clone:
            git(clone, "checkout", "--quiet", "HEAD", "--", ".")
            found = ask(clone, [p for p in paths if re.search(rf"\.[cm]?{suffix[1:]}x?$", p)])
        CACHE.mkdir(mode=0o700, exist_ok=True)
        saved.write_text(json.dumps(found))
    functions, calls = json.loads(saved.read_text())
    return name, Answers(
        [Function(*function) for function in functions],
        [Call(path, line, word, [(p, n) for p, n in to]) for path, line, word, to in calls],
    )
