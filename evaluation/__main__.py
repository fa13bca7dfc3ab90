"""Measures Klaub on git repositories, and prints the figures as a Markdown table."""

import argparse
import logging
from pathlib import Path

from . import alarms, callers, findings, order, slips, stale_calls
from .review import git

MEASURES = {
    "callers": callers.measure,
    "alarms": alarms.measure,
    "stale-calls": stale_calls.measure,
    "slips": slips.measure,
    "findings": findings.measure,
    "order": order.measure,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m evaluation", description=__doc__)
    parser.add_argument("klaub", type=Path, help="the program to measure")
    parser.add_argument("repos", type=Path, nargs="+", metavar="repo", help="only ever read")
    parser.add_argument("--only", action="append", choices=MEASURES, help="take just this measure")
    parser.add_argument("--misses", action="store_true", help="list each miss on standard error")
    arguments = parser.parse_args()
    logging.basicConfig(format="%(message)s", level="INFO" if arguments.misses else "WARNING")
    repos = [repo.resolve() for repo in arguments.repos]
    for repo in repos:
        print(f"- {repo.name} at `{git(repo, 'rev-parse', '--short=10', 'HEAD').strip()}`")
    print("\n| Measure | Figure |\n|---|---|")
    for name in arguments.only or MEASURES:
        for title, figure in MEASURES[name](arguments.klaub, repos):
            print(f"| {title} | {figure} |", flush=True)


if __name__ == "__main__":
    main()
