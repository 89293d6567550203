"""A fresh `suanshu app` on a free port of this computer, for benchmarks and tests."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

_HOST = "127.0.0.1"
_CHECKOUT = Path(__file__).resolve().parents[1]


class App:
    """It starts away from the checkout. SUANSHU_COMMAND names another installation's command."""

    def __init__(self, folder: Path, log: IO[bytes] | None, environment: dict[str, str]) -> None:
        with socket.socket() as probe:
            probe.bind((_HOST, 0))
            self._port = probe.getsockname()[1]
        self.url = f"http://{_HOST}:{self._port}"
        self._folder, self._log = folder, log
        self._settings = os.environ | {
            "STREAMLIT_SERVER_HEADLESS": "true",
            "SUANSHU_DATA": str(folder / "data"),
        }
        if other := os.environ.get("SUANSHU_COMMAND"):
            self._command = [other]
        else:
            self._command = [sys.executable, "-m", "solver"]
            self._settings["PYTHONPATH"] = str(_CHECKOUT)
        self._settings |= environment
        self.data_folder = Path(self._settings["SUANSHU_DATA"])

    @property
    def pid(self) -> int:
        return self._server.pid

    def start(self) -> None:
        self._server = subprocess.Popen(
            [*self._command, "app", "--port", str(self._port)],
            cwd=self._folder,
            env=self._settings,
            stdout=subprocess.DEVNULL,
            stderr=self._log,
        )
        while not _is_listening(self._port):
            if self._server.poll() is not None:
                raise RuntimeError(f"The app stopped with status {self._server.returncode}.")
            time.sleep(0.1)

    def kill(self) -> None:
        self._server.kill()
        self._server.wait()

    def restart(self) -> None:
        """Kills it without warning, and starts it at the same address on the same data folder."""
        self.kill()
        self.start()


@contextmanager
def fresh_app(log: IO[bytes] | None = None, **environment: str) -> Iterator[App]:
    """With an empty data folder of its own, unless `SUANSHU_DATA` is given."""
    with TemporaryDirectory() as folder:
        app = App(Path(folder), log, environment)
        try:
            app.start()
            yield app
        finally:
            app.kill()


def _is_listening(port: int) -> bool:
    with socket.socket() as client:
        return client.connect_ex((_HOST, port)) == 0


def megabytes(app: App) -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(app.pid)])) / 1024
