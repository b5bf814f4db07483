"""Start the server, from a terminal or from a desktop shortcut."""

import http.client
import logging
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable

from waitress.server import create_server

from mightytiles.errors import InputError
from mightytiles.web.app import LARGEST_REQUEST, create_app

# The browser keeps the player's work by address, so the port stays the same from day to day.
USUAL_PORT = 8737
_LOOPBACK, _NAME = "127.0.0.1", "mightytiles"


def serve(port: int, open_browser: bool, announce: Callable[[str], None]) -> None:
    """Runs until it is interrupted."""
    with socket.socket() as listener:
        # Windows would let a second server share the port unless told not to.
        reuse = getattr(socket, "SO_EXCLUSIVEADDRUSE", socket.SO_REUSEADDR)
        listener.setsockopt(socket.SOL_SOCKET, reuse, 1)
        try:
            listener.bind((_LOOPBACK, port))
        except OSError as error:
            raise InputError(
                f"Port {port} is in use or not allowed ({error.strerror}). If mightytiles is "
                f"already running, open http://{_LOOPBACK}:{port}/. Or choose another --port."
            ) from None
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        server = create_server(
            create_app(), sockets=[listener], ident=_NAME, max_request_body_size=2 * LARGEST_REQUEST
        )
        address = f"http://{_LOOPBACK}:{listener.getsockname()[1]}/"
        announce(address)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.run()
    raise KeyboardInterrupt  # waitress returns only after swallowing one


def main() -> None:
    """`mightytiles-web`. It has no terminal to complain on, so it always finds a way."""
    for port in range(USUAL_PORT, USUAL_PORT + 20):
        try:
            serve(port, open_browser=True, announce=lambda _: None)
        except KeyboardInterrupt:
            sys.exit(130)
        except InputError:
            if _is_ours(port):
                webbrowser.open(f"http://{_LOOPBACK}:{port}/")
                return
    sys.exit(2)


def _is_ours(port: int) -> bool:
    connection = http.client.HTTPConnection(_LOOPBACK, port, timeout=2)
    try:
        connection.request("HEAD", "/")
        return connection.getresponse().getheader("Server") == _NAME
    except (OSError, http.client.HTTPException):
        return False
    finally:
        connection.close()
