"""A real `mightytiles serve`, for the tests of the server and of the page."""

import re
import subprocess
import sys


class Server:
    def __init__(self):
        self.port = 0
        self.start()

    def start(self):
        command = [
            sys.executable,
            "-m",
            "mightytiles",
            "serve",
            "--no-browser",
            "--port",
            str(self.port),
        ]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.address, port = re.search(
            r"(http://127\.0\.0\.1:(\d+)/)", self.process.stdout.readline()
        ).groups()
        self.port = int(port)

    def stop(self):
        self.process.kill()
        self.process.communicate()
