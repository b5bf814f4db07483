"""`mightytiles-web`, started while another program has its usual port."""

import queue
import socket
import threading
from contextlib import contextmanager

from mightytiles.web import launch


@contextmanager
def moved_shortcut(monkeypatch):
    """Yield the usual address and the one that is opened. The test must make it quit."""
    opened = queue.Queue()
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        monkeypatch.setattr(launch, "USUAL_PORT", port)
        monkeypatch.setattr(launch, "_is_ours", lambda _: False)  # ask no stranger's port
        monkeypatch.setattr(launch.webbrowser, "open", opened.put)
        (shortcut := threading.Thread(target=launch.main, daemon=True)).start()
        yield f"http://127.0.0.1:{port}/", opened.get(timeout=120)
        shortcut.join(120)
        assert not shortcut.is_alive()
