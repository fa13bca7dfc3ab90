"""Time Klaub beside its peers on a pseudo-terminal, and print a Markdown table.

Needs Python 3.11.4 and benches/requirements.txt; building the corpus also needs npm and cargo.
Install each peer under a root of its own, since one of them is also called klaub:

    cargo install klaub@0.6.2 --locked --root peers/klaub
    cargo install tuicr@0.28.0 --root peers/tuicr
"""

import argparse
import os
import platform
from pathlib import Path

from . import corpus, operations, report
from .measure import Figures, Program, measure, medians


def executable(typed: str) -> str:
    if not (Path(typed).is_file() and os.access(typed, os.X_OK)):
        raise argparse.ArgumentTypeError(f"{typed} is not an executable file")
    return os.path.abspath(typed)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "python3 -m benches",
        description=__doc__,
        formatter_class=argparse.RawTextHelpFormatter,
    )
    add = parser.add_argument
    add(
        "corpus",
        type=Path,
        help="the folder of repositories; those that it lacks are built",
    )
    add(
        "--klaub",
        type=executable,
        default="target/release/klaub",
        help="default: %(default)s",
    )
    add(
        "--peer-klaub",
        type=executable,
        metavar="PATH",
        help="the published klaub 0.6.2",
    )
    add("--tuicr", type=executable, metavar="PATH", help="tuicr 0.28")
    add(
        "--only",
        nargs="+",
        choices=corpus.CHANGES,
        metavar="NAME",
        help=" ".join(corpus.CHANGES),
    )
    add(
        "--runs",
        type=int,
        default=3,
        help="each figure is a median of this many (default: 3)",
    )
    add("--operations", action="store_true", help="time Klaub's other operations instead")
    arguments = parser.parse_args()
    if arguments.runs < 1:
        parser.error("--runs must be at least 1")
    return arguments


def programs(arguments: argparse.Namespace) -> list[Program]:
    ours, semantic = (arguments.klaub, "review"), (arguments.peer_klaub, "review")
    plain = (arguments.tuicr, "-w", "--no-update-check")
    known = [
        Program(report.KLAUB, ours, "q", opens_on_diff=True, has_queue=True),
        Program(report.SEMANTIC_PEER, semantic, "qq", opens_on_diff=False, has_queue=True),
        Program(report.DIFF_PEER, plain, ":q!\r", opens_on_diff=True, has_queue=False),
    ]
    return [program for program in known if program.command[0]]


def main() -> None:
    arguments = parse_arguments()
    names = arguments.only or corpus.CHANGES
    repositories = [corpus.ensure(arguments.corpus.resolve(), name) for name in names]
    if arguments.operations:
        columns = {it.name: operations.measure(arguments.klaub, it) for it in repositories}
        print(report.by_operation(columns))
        return
    print(report.heading())
    for repository in repositories:
        files, changed = corpus.size(repository)
        clues = corpus.clues(repository)
        runs: dict[str, list[Figures]] = {}
        # The programs take turns, so that a busy moment falls on all of them alike.
        for program in programs(arguments) * arguments.runs:
            runs.setdefault(program.name, []).append(measure(program, repository, clues))
        results = {name: medians(figures) for name, figures in runs.items()}
        print(
            report.row(f"{repository.name} ({files:,} / {changed:,})", results),
            flush=True,
        )
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"\n{report.LEGEND} Medians of {arguments.runs} on {machine}.")


main()
