"""TypeScript's calls, as its compiler resolves them. `NODE_PATH` must lead to `typescript`."""

import json
import subprocess
from pathlib import Path

from .answers import Answers


def ask(root: Path, paths: list[str]) -> Answers:
    script = Path(__file__).with_name("typescript.cjs")
    listed = json.dumps(paths).encode()
    printed = subprocess.check_output(["node", script], cwd=root, input=listed)
    return Answers(*json.loads(printed))
