"""Finds real renames and signature changes, each with a caller's update that it cannot do without.

Reads only the text of the history, so that what Klaub can see has no say in the sample.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from .review import SOURCE_PATTERNS, git

MAX_FILES = 40
MAX_HUNK_LINES = 12
MAX_LIST_CHARACTERS = 2000
ANY_NUMBER = 99
CALL = re.compile(r"\b([A-Za-z_]\w*)\(")
DEFINITION = re.compile(
    r"(?:\b(?:def|fn|function) |^func (?:\([^()]*\) )?|^export const (?=\w+ = (?:async )?[(<])"
    r"|^  (?:(?:private|public|static|async) )*(?=\w+\(.*\).* \{$))"
    r"(\w+)(?: = (?:async )?)?(?:<[^()]*>|\[[^()]*\])?\(",
    re.MULTILINE,
)
STRING = re.compile(r'"(?:[^"\\\n]|\\.)*"|\'(?:[^\'\\\n,]|\\.)*\'|`[^`]*`|[-=]>|\|[\w, ]*\|')
RECEIVER = re.compile(r"(&('\w+ )?)?(mut )?(self|cls|this)\b")


class Hunk(NamedTuple):
    path: str
    line: int
    """Where the added lines begin."""
    removed: list[str]
    added: list[str]


class Call(NamedTuple):
    name: str
    arguments: int


class Update(NamedTuple):
    commit: str
    kind: str
    name: str
    hunk: Hunk


def updates(repo: Path) -> Iterator[Update]:
    """Newest first, one for each function that a commit changed."""
    log = git(repo, "log", "--no-merges", "--format=%x00%H", "-p", "-U0", "--", *SOURCE_PATTERNS)
    for entry in log.split("\0")[1:]:
        commit, edits = entry[:40], list(hunks(entry))
        paths = tuple(sorted({hunk.path for hunk in edits}))
        seen = set()
        for hunk in edits if len(paths) <= MAX_FILES else []:
            for old, new in changed_calls(hunk):
                if old.name not in seen and needs(repo, commit, paths, old, new):
                    seen.add(old.name)
                    kind = "signature" if old.name == new.name else "rename"
                    yield Update(commit, kind, old.name, hunk)


def hunks(patch: str) -> Iterator[Hunk]:
    for file in patch.split("\ndiff --git ")[1:]:
        header, *bodies = file.split("\n@@ ")
        paths = re.search(r"^--- a/(.*)\n\+\+\+ b/\1$", header, re.MULTILINE)
        for body in bodies if paths else []:
            position, *lines = body.split("\n")
            removed, added = ([it[1:] for it in lines if it[:1] == sign] for sign in "-+")
            line = int(position.split()[1].split(",")[0])
            yield Hunk(paths[1] if paths else "", line, removed, added)


def changed_calls(hunk: Hunk) -> Iterator[tuple[Call, Call]]:
    """The one call of a small hunk whose name or number of arguments differs: before, then after."""
    if max(len(hunk.removed), len(hunk.added)) > MAX_HUNK_LINES:
        return
    code = [
        "\n".join(line for line in lines if not line.lstrip().startswith(("//", "#", "*", ">>>")))
        for lines in (hunk.removed, hunk.added)
    ]
    if any(DEFINITION.search(text) for text in code):
        return
    before, after = (set(calls(STRING.sub("s", text))) for text in code)
    if len(before - after) == len(after - before) == 1:
        yield (before - after).pop(), (after - before).pop()


def calls(text: str) -> Iterator[Call]:
    for call in CALL.finditer(text):
        arguments = items(text, call.end(), "([{", ")]}")
        if arguments is not None and not any(re.search(r"^\*|\.\.\.", it) for it in arguments):
            yield Call(call[1], len(arguments))


def items(text: str, start: int, opening: str, closing: str) -> list[str] | None:
    """What the commas separate, up to the bracket that closes the list. None if none does."""
    found, depth = [""], 0
    for character in text[start : start + MAX_LIST_CHARACTERS]:
        depth += (character in opening) - (character in closing)
        if depth < 0:
            return [it.strip() for it in found if it.strip()]
        if character == "," and depth == 0:
            found.append("")
        else:
            found[-1] += character
    return None


def needs(repo: Path, commit: str, paths: tuple[str, ...], old: Call, new: Call) -> bool:
    """Whether the commit changed a function so that the old call is wrong and the new one right."""
    before, after = (definitions(repo, at, paths) for at in (f"{commit}^", commit))
    old_ones = [it for it in before.get(old.name, []) if it not in after.get(old.name, [])]
    new_ones = [it for it in after.get(new.name, []) if it not in before.get(new.name, [])]
    if len(old_ones) != 1 or len(new_ones) != 1:
        return False
    (old_path, old_counts), (new_path, new_counts) = old_ones[0], new_ones[0]
    if old_path != new_path or old.arguments not in old_counts or new.arguments not in new_counts:
        return False
    return old.arguments not in new_counts if old.name == new.name else old.name not in after


@lru_cache(maxsize=2)
def definitions(repo: Path, at: str, paths: tuple[str, ...]) -> dict[str, list[tuple[str, range]]]:
    """For each name, the files that define it and how many arguments it takes there."""
    found: dict[str, list[tuple[str, range]]] = {}
    for path in paths:
        text = git(repo, "show", f"{at}:{path}")
        for definition in DEFINITION.finditer(text):
            following = re.sub(
                r"[-=]>|(#|//) .*", "", text[definition.end() :][:MAX_LIST_CHARACTERS]
            )
            listed = items(following, 0, "([{<", ")]}>") or []
            parameters = [it for it in listed if not RECEIVER.match(it) and it not in "*/"]
            rest = [it for it in parameters if re.search(r"^\*|\.\.\.", it)]
            optional = [it for it in parameters if re.search(r"=|\?:", it) or it in rest]
            most = ANY_NUMBER if rest else len(parameters)
            counts = range(len(parameters) - len(optional), most + 1)
            found.setdefault(definition[1], []).append((path, counts))
    return found
