"""The real program on a real pseudo-terminal, seen as the bytes that it writes."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import sys
import termios
import time

UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
PAGE_DOWN = "\x1b[6~"
MAIN = "from mwe_explorer.tui.cli import main; main()"


class Terminal:
    def __init__(self, *arguments, size=(80, 24), python=sys.executable, **variables):
        self._master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        unset = ("NO_COLOR", "COLUMNS", "LINES", "PYTHONDONTWRITEBYTECODE")
        inherited = {name: value for name, value in os.environ.items() if name not in unset}
        self.started = self.last_write = time.perf_counter()
        self.process = subprocess.Popen(
            [python, "-P", "-c", MAIN, *map(str, arguments)],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env=inherited | {"TERM": "xterm-256color", "COLORTERM": "truecolor"} | variables,
            preexec_fn=lambda: os.login_tty(0),  # so that hanging up reaches it, as over SSH
        )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def hang_up(self):
        if self._master is not None:
            os.close(self._master)
            self._master = None

    def send(self, keys):
        """Returns the time of sending."""
        now = time.perf_counter()
        os.write(self._master, keys.encode())
        return now

    def until(self, text, seconds=60):
        """What is written until `text` has been."""
        output, deadline = b"", time.monotonic() + seconds
        while text.encode() not in output:
            chunk = self.read(deadline - time.monotonic())
            assert chunk, f"{text!r} never appeared in {output[-2000:]!r}"
            output += chunk
        return output

    def until_quiet(self, seconds):
        """What is written until nothing has been for `seconds`."""
        output, deadline = b"", time.monotonic() + 30
        while chunk := self.read(seconds):
            output += chunk
            assert time.monotonic() < deadline, "the program never stops writing"
        return output

    def read(self, seconds):
        """What is written next, or nothing if that takes over `seconds`."""
        if not select.select([self._master], [], [], max(seconds, 0))[0]:
            return b""
        try:
            chunk = os.read(self._master, 1 << 16)
        except OSError:  # the program has gone
            return b""
        self.last_write = time.perf_counter()
        return chunk
