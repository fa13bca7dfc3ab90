"""Python's calls, as jedi resolves them."""

import ast
import importlib
from collections.abc import Iterator
from pathlib import Path

from .answers import Answers, Call, Function, Line

NOT_CALLED_BY_NAME = ("property", "setter", "deleter", "overload")


def ask(root: Path, paths: list[str]) -> Answers:
    jedi = importlib.import_module("jedi")
    project = jedi.Project(root, added_sys_path=[str(root / "src")])
    trees = {path: ast.parse((root / path).read_bytes()) for path in paths}
    functions = [function for path in paths for function in functions_of(path, trees[path])]
    names = {function.name for function in functions}
    calls = []
    for path, tree in trees.items():
        script = jedi.Script(path=root / path, project=project)
        aliases = {node.asname for node in ast.walk(tree) if isinstance(node, ast.alias)}
        for name, line, column in callees(tree):
            if name in names or name in aliases:
                found = script.goto(line, column, follow_imports=True)
                known = [it for it in found if it.type in ("function", "class")]
                targets = [place(root, it.module_path, it.line) for it in known]
                calls.append(Call(path, line, name, targets))
    return Answers(functions, calls)


def place(root: Path, file: Path | None, line: int) -> Line:
    return (str(file.relative_to(root)), line) if file and file.is_relative_to(root) else ("", 0)


def functions_of(path: str, parent: ast.AST) -> Iterator[Function]:
    for node in ast.iter_child_nodes(parent):
        if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            yield from functions_of(path, node)
        elif not node.name.endswith("__") and not any(
            ast.unparse(decorator).endswith(NOT_CALLED_BY_NAME) for decorator in node.decorator_list
        ):
            yield Function(path, node.lineno, node.name)


def callees(tree: ast.AST) -> Iterator[tuple[str, int, int]]:
    """The name of each thing that is called or decorates, with a position inside it."""
    for node in ast.walk(tree):
        called = [node.func] if isinstance(node, ast.Call) else getattr(node, "decorator_list", [])
        for callee in called:
            if isinstance(callee, ast.Name | ast.Attribute):
                name = callee.id if isinstance(callee, ast.Name) else callee.attr
                yield name, callee.end_lineno or 0, (callee.end_col_offset or 1) - 1
