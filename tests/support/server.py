"""A real `mightytiles serve`, for the browser benchmark and the tests of the page."""

import re
import subprocess
import sys

# Chromium is to talk to this machine alone.
QUIET = [
    "--disable-background-networking",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


class Server:
    def __init__(self) -> None:
        self.port = 0
        self.start()

    @property
    def address(self) -> str:
        return f"http://127.0.0.1:{self.port}/"

    def start(self) -> None:
        words = ["-m", "mightytiles", "serve", "--no-browser", "--port", str(self.port)]
        self.process = subprocess.Popen([sys.executable, *words], stdout=subprocess.PIPE, text=True)
        assert self.process.stdout is not None
        [port] = re.findall(r"127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        self.port = int(port)

    def stop(self) -> None:
        self.process.kill()
        self.process.communicate()
