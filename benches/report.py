"""Lays the figures out as a Markdown table."""

from collections.abc import Mapping

from .measure import Figures

KLAUB, SEMANTIC_PEER, DIFF_PEER = "Klaub", "klaub 0.6.2", "tuicr"

# Each column's title, its figure, and the peer that the figure is held against.
COLUMNS = [
    ("Queue, cold", "cold queue", SEMANTIC_PEER),
    ("Queue, warm", "queue", SEMANTIC_PEER),
    ("Queue, after an edit", "edited queue", SEMANTIC_PEER),
    ("First diff", "diff", DIFF_PEER),
    ("Key, median", "key", DIFF_PEER),
    ("Key, worst", "worst key", DIFF_PEER),
    ("Memory, MB", "memory", SEMANTIC_PEER),
]

LEGEND = (
    "Each cell has Klaub's figure, the peer's, and the peer's divided by Klaub's."
    " Times are in milliseconds."
)


def heading() -> str:
    titles = [
        "Repository (files / changed)",
        *(f"{it} (vs {peer})" for it, _, peer in COLUMNS),
    ]
    return f"{_line(titles)}\n{_line(['---'] * len(titles))}"


def row(title: str, results: Mapping[str, Figures]) -> str:
    cells = (
        _cell(results[KLAUB].get(figure), results.get(peer, {}).get(figure))
        for _, figure, peer in COLUMNS
    )
    return _line([title, *cells])


def by_operation(columns: Mapping[str, Figures]) -> str:
    names = dict.fromkeys(name for figures in columns.values() for name in figures)
    rows = [[name, *(_number(it[name]) for it in columns.values())] for name in names]
    return "\n".join(map(_line, [["ms", *columns], ["---"] * (len(columns) + 1), *rows]))


def _cell(ours: float | None, theirs: float | None) -> str:
    if ours is None:
        return "none"
    if theirs is None:
        return _number(ours)
    return f"{_number(ours)} / {_number(theirs)} (**{theirs / ours:.1f}x**)"


def _number(value: float) -> str:
    return f"{value:.1f}" if value < 10 else f"{value:,.0f}"


def _line(cells: list[str]) -> str:
    return f"| {' | '.join(cells)} |"
