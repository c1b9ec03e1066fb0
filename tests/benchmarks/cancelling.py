"""How long a build takes to end after Ctrl-C, in each of its stages.

uv run python tests/benchmarks/cancelling.py CORPUS [OPTIONS OF BUILD]
"""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from mwe_explorer.engine.build.progress import STAGES
from mwe_explorer.engine.storage.manifest import manifest_json

INTO_THE_STAGE = 0.3


def seconds_to_end(stage, arguments):
    """None if the build ends, or never shows the stage, before it can be interrupted."""
    with TemporaryDirectory() as folder:
        command = ["mwe-explorer", "build", *arguments, "-w", folder]
        build = subprocess.Popen(command, stderr=subprocess.PIPE, text=True, process_group=0)
        if not any(line.startswith(stage) for line in build.stderr):
            return None
        time.sleep(INTO_THE_STAGE)
        start = time.monotonic()
        os.killpg(build.pid, signal.SIGINT)
        _, said = build.communicate()
        taken = time.monotonic() - start
        assert "Traceback" not in said, said
        published = manifest_json(Path(folder))["build"]
        left = [path.name for path in Path(folder).glob("build-*")]
        assert left == ([published["folder"]] if published else [])
        return None if published else taken


if __name__ == "__main__":
    for name in STAGES:
        seconds = seconds_to_end(name, sys.argv[1:])
        print(f"{name:22}", "not reached" if seconds is None else f"{seconds:.2f} s", flush=True)
