"""What an oracle says of a project."""

from typing import NamedTuple

Line = tuple[str, int]


class Function(NamedTuple):
    """A function or method that is not inside another. Constructors and properties are left out."""

    path: str
    line: int
    name: str


class Call(NamedTuple):
    path: str
    line: int
    name: str
    targets: list[Line]
    """Empty when the oracle cannot tell. A definition outside the project has the empty path."""


class Answers(NamedTuple):
    functions: list[Function]
    calls: list[Call]
