"""Go's calls, as gopls resolves them."""

import json
import os
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlparse

from ..review import Json
from .answers import Answers, Call, Function, Line

CALL = re.compile(r"\b(\w+)(?:\[[\w*., ]+\])?\(")


class Server:
    """A client of a language server, which asks one question at a time."""

    def __init__(self, process: "subprocess.Popen[bytes]", root: Path) -> None:
        assert process.stdin and process.stdout
        self.input = process.stdin
        self.output = process.stdout
        self.root = root
        self.sent = 0
        outlines = {"textDocument": {"documentSymbol": {"hierarchicalDocumentSymbolSupport": True}}}
        self.request("initialize", {"rootUri": root.as_uri(), "capabilities": outlines})
        self.send({"method": "initialized", "params": {}})

    def send(self, message: Json) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.input.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.input.flush()

    def receive(self) -> Json:
        headers = b"".join(iter(lambda: self.output.readline().strip(), b""))
        length = re.search(rb"Length: (\d+)", headers)
        if not length:
            raise OSError("the language server stopped")
        message: Json = json.loads(self.output.read(int(length[1])))
        return message

    def request(self, method: str, parameters: Json | None) -> Any:
        self.sent += 1
        self.send({"id": self.sent, "method": method, "params": parameters})
        while "method" in (message := self.receive()) or message["id"] != self.sent:
            if "method" in message and "id" in message:
                self.send({"id": message["id"], "result": None})
        return message.get("result")

    def about(self, path: str, method: str, **parameters: Json) -> list[Json]:
        document = {"textDocument": {"uri": (self.root / path).as_uri()}}
        return self.request(f"textDocument/{method}", document | parameters) or []

    def place(self, location: Json) -> Line:
        file = Path(unquote(urlparse(location["uri"]).path))
        line = location["range"]["start"]["line"] + 1
        return (
            (str(file.relative_to(self.root)), line) if file.is_relative_to(self.root) else ("", 0)
        )


def ask(root: Path, paths: list[str]) -> Answers:
    """Other modules are left out: no call into the project depends on them."""
    manifest = (root / "go.mod").read_text()
    (root / "go.mod").write_text("\n".join(re.findall(r"(?m)^(?:module|go) .*", manifest)) + "\n")
    pipe, offline = subprocess.PIPE, os.environ | {"GOPROXY": "off"}
    with subprocess.Popen(["gopls"], cwd=root, env=offline, stdin=pipe, stdout=pipe) as process:
        return question(Server(process, root), paths)


def question(server: Server, paths: list[str]) -> Answers:
    functions = [function for path in paths for function in functions_of(server, path)]
    names = {function.name for function in functions}
    declared = set(functions)
    calls = []
    for path in paths:
        for index, text in enumerate((server.root / path).read_text().split("\n")):
            for call in CALL.finditer("" if text.lstrip().startswith("//") else text):
                if call[1] in names and (path, index + 1, call[1]) not in declared:
                    column = len(text[: call.start()].encode("utf-16-le")) // 2
                    position = {"line": index, "character": column}
                    found = server.about(path, "definition", position=position)
                    calls.append(Call(path, index + 1, call[1], [*map(server.place, found)]))
    server.request("shutdown", None)
    server.send({"method": "exit"})
    return Answers(functions, calls)


def functions_of(server: Server, path: str) -> Iterator[Function]:
    lines = (server.root / path).read_text().split("\n")
    for symbol in server.about(path, "documentSymbol"):
        index = symbol["selectionRange"]["start"]["line"]
        if lines[index].startswith("func "):
            yield Function(path, index + 1, symbol["name"].split(".")[-1])
