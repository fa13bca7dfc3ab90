"""Runs a program on a pseudo-terminal, and notes when each piece of its output arrives."""

import os
import pty
import queue
import re
import signal
import sys
import termios
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, NoReturn

import pyte

ROWS, COLUMNS = 40, 120

# A program that asks the terminal about itself would wait for these.
REPLIES = {
    b"\x1b]10;?": b"\x1b]10;rgb:ffff/ffff/ffff\x07",
    b"\x1b]11;?": b"\x1b]11;rgb:1010/1010/1010\x07",
    b"\x1b[6n": b"\x1b[1;1R",
    b"\x1b[c": b"\x1b[?62c",
}
QUESTION = re.compile(b"|".join(map(re.escape, REPLIES)))

# Emulating the screen takes a core from the program, so it waits for a lull, or this long at most.
LULL_SECONDS = 0.25
MAX_BATCH_SECONDS = 3.0
# A redraw is over once nothing has come for this long.
REDRAW_GAP_SECONDS = 0.03
EXIT_SECONDS = 5.0


class Piece(NamedTuple):
    arrived: float
    data: bytes


class Terminal:
    """Times are in milliseconds."""

    def __init__(self, command: Sequence[str], directory: Path, environment: Mapping[str, str]):
        self._screen = pyte.Screen(COLUMNS, ROWS)
        self._emulator = pyte.ByteStream(self._screen)
        self._pieces = queue.SimpleQueue[Piece]()
        clock_out, clock_in = os.pipe()
        self._pid, self._master = pty.fork()
        if self._pid == 0:
            _become(command, directory, environment, clock_in)
        os.close(clock_in)
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()
        with open(clock_out) as clock:
            self._started = float(clock.read())

    def _listen(self) -> None:
        with suppress(OSError):
            while data := os.read(self._master, 1 << 16):
                self._pieces.put(Piece(time.monotonic(), data))
                for question in QUESTION.findall(data):
                    os.write(self._master, REPLIES[question])

    def _batch(self, first_wait: float, gap: float) -> list[Piece]:
        pieces: list[Piece] = []
        with suppress(queue.Empty):
            pieces.append(self._pieces.get(timeout=first_wait))
            while pieces[-1].arrived - pieces[0].arrived < MAX_BATCH_SECONDS:
                pieces.append(self._pieces.get(timeout=gap))
        return pieces

    def text(self) -> str:
        return "\n".join(self._screen.display)

    def first_showing(
        self, signs: Mapping[str, Callable[[str], bool]], seconds: float
    ) -> dict[str, float]:
        """How long after the start the screen first showed each of `signs`."""
        times: dict[str, float] = {}
        while missing := signs.keys() - times.keys():
            has_ended = not self._listener.is_alive() and self._pieces.empty()
            if has_ended or time.monotonic() - self._started > seconds:
                raise RuntimeError(f"never saw its {' or '.join(missing)}:\n{self.text()}")
            for arrived, data in self._batch(LULL_SECONDS, LULL_SECONDS):
                self._emulator.feed(data)
                screen = self.text()
                for name in signs.keys() - times.keys():
                    if signs[name](screen):
                        times[name] = (arrived - self._started) * 1000
        return times

    def until(self, keys: str, sign: Callable[[str], bool], seconds: float) -> float:
        """How long after `keys` the screen showed `sign`."""
        self._started = time.monotonic()
        os.write(self._master, keys.encode())
        return self.first_showing({"answer": sign}, seconds)["answer"]

    def press(self, key: str) -> float | None:
        """How long the redraw took to arrive in full, if there was one."""
        earlier = self._batch(REDRAW_GAP_SECONDS, REDRAW_GAP_SECONDS)
        pressed = time.monotonic()
        os.write(self._master, key.encode())
        redraw = self._batch(1.0, REDRAW_GAP_SECONDS)
        self._emulator.feed(b"".join(data for _, data in earlier + redraw))
        return (redraw[-1].arrived - pressed) * 1000 if redraw else None

    def close(self, keys: str) -> float:
        """Lets the program quit, so that it keeps its cache. Returns its peak memory in MB."""
        # On Linux the peak that `wait4` reports includes Python's own, from before the exec.
        status = Path(f"/proc/{self._pid}/status")
        peak = re.search(r"VmHWM:\s*(\d+)", status.read_text()) if status.exists() else None
        with suppress(OSError):
            os.write(self._master, keys.encode())
        self._listener.join(EXIT_SECONDS)
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._pid, signal.SIGKILL)
        usage = os.wait4(self._pid, 0)[2]
        self._listener.join(EXIT_SECONDS)
        os.close(self._master)
        if peak:
            return int(peak[1]) / 1024
        return usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)


def _become(
    command: Sequence[str], directory: Path, environment: Mapping[str, str], clock: int
) -> NoReturn:
    """Turns the forked child into the program, and reports that moment through `clock`."""
    try:
        termios.tcsetwinsize(0, (ROWS, COLUMNS))
        os.chdir(directory)
        os.write(clock, str(time.monotonic()).encode())
        os.execve(command[0], list(command), environment)
    finally:
        os._exit(127)
