"""Rust's calls, as rustc resolves them: deprecate every function, and it warns at each call.

A method of a trait's `impl` cannot be deprecated, so those are left out.
"""

import json
import os
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

from ..review import Json
from .answers import Answers, Call, Function, Line

DECLARATION = re.compile(r"( *)(?:pub\S* )?(?:const |async |unsafe )*fn (\w+)")
NOT_CODE = re.compile(
    r'''//[^\n]*|/\*.*?\*/|'\\?"'|\bb?r(#*)".*?"\1|"(?:[^"\\]|\\.)*"''', re.DOTALL
)
CALL = re.compile(r"\b(\w+)(?:::<.*?>)?\(")


def ask(root: Path, paths: list[str]) -> Answers:
    owners = {path: deprecate(root, path) for path in paths}
    compiled: set[Line] = set()
    in_trait_impl: set[Line] = set()
    calls = []
    for code, message, span in warnings(root):
        place = span["file_name"], span["line_start"]
        if code == "unknown_lints" and not span["expansion"]:
            compiled.add(place)
        elif code == "useless_deprecated":
            in_trait_impl.add(place)
        elif code == "deprecated" and (target := re.search(r": (\S+):(\d+):(\w+)$", message)):
            last = span["text"][-1]
            if last["text"][last["highlight_end"] - 1 :].startswith(("(", "::<")):
                line = span["line_end"]
                calls.append(Call(place[0], line, target[3], [(target[1], int(target[2]))]))
    functions = {owner for lines in owners.values() for owner in lines.values()}
    for path, lines in owners.items():
        texts = (root / path).read_text().split("\n")
        # No warning comes from code that is not compiled here, or from a function that calls itself.
        skipped = (
            line
            for line, owner in lines.items()
            if owner[:2] not in compiled or f"{owner.name}(" in texts[line - 1]
        )
        calls += [Call(path, n, it, []) for n in skipped for it in CALL.findall(texts[n - 1])]
    return Answers(sorted(it for it in functions if it[:2] in compiled - in_trait_impl), calls)


def deprecate(root: Path, path: str) -> dict[int, Function]:
    """Marks a file's functions, and returns the one that each line is in.

    The unknown lint draws a warning wherever a function is compiled on this platform.
    """
    source = (root / path).read_text().replace("#[deprecated", "#[clippy::deprecated")
    lines = source.split("\n")
    code = NOT_CODE.sub(lambda it: "\n" * it[0].count("\n"), source).split("\n")
    owners: dict[int, Function] = {}
    owner, indent = None, ""
    for number, text in enumerate(code, 1):
        if not owner and (declared := DECLARATION.match(text)):
            owner, indent = Function(path, number, declared[2]), declared[1]
            marks = f'#[deprecated = "{path}:{number}:{owner.name}"] #[allow(compiled_here)]'
            lines[number - 1] = f"{marks} {lines[number - 1]}"
        if owner:
            owners[number] = owner
            if re.match(rf"{indent}(\S.*[;}}]|}}.*)$", text.rstrip()):
                owner = None
    (root / path).write_text("\n".join(lines))
    return owners


def warnings(root: Path) -> Iterator[tuple[str, str, Json]]:
    command = ["cargo", "check", "--quiet", "--workspace", "--bins", "--tests"]
    command += ["--ignore-rust-version", "--message-format=json"]
    lenient = {"RUSTFLAGS": "--cap-lints=warn --force-warn=deprecated"}
    environment = os.environ | lenient
    checked = subprocess.run(
        command, cwd=root, env=environment, stdout=subprocess.PIPE, check=False
    )
    for line in checked.stdout.splitlines():
        message = json.loads(line).get("message") or {}
        if message.get("level") == "error":
            raise OSError(message["rendered"])
        for span in message.get("spans", []):
            if span["is_primary"] and message["code"]:
                yield message["code"]["code"], message["message"], span
    checked.check_returncode()
