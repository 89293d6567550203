"""A fresh `suanshu app` on a free port of this computer, for benchmarks and tests."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from typing import IO, NamedTuple


class App(NamedTuple):
    url: str
    pid: int


@contextmanager
def fresh_app(log: IO[bytes] | None = None, **environment: str) -> Iterator[App]:
    """It starts away from the checkout. SUANSHU_COMMAND names another installation's command."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        host, port = probe.getsockname()
    other = os.environ.get("SUANSHU_COMMAND")
    command = [*([other] if other else [sys.executable, "-m", "solver"]), "app", "--port", str(port)]
    settings = os.environ | {"STREAMLIT_SERVER_HEADLESS": "true"} | environment
    with (
        TemporaryDirectory() as folder,
        subprocess.Popen(command, cwd=folder, env=settings, stdout=subprocess.DEVNULL, stderr=log) as server,
    ):
        try:
            while not _is_listening(host, port):
                if server.poll() is not None:
                    raise RuntimeError(f"The app stopped with status {server.returncode}.")
                time.sleep(0.1)
            yield App(f"http://{host}:{port}", server.pid)
        finally:
            server.kill()


def _is_listening(host: str, port: int) -> bool:
    with socket.socket() as client:
        return client.connect_ex((host, port)) == 0


def megabytes(app: App) -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(app.pid)])) / 1024
