"""`cribscore web`."""

import threading
import webbrowser
from argparse import Namespace

from cribscore.arguments import whole_number
from cribscore.cli.options import Commands, Parser, add_command
from cribscore.errors import CribbageError

# A browser keeps progress by address, so the port stays the same from one run to the next.
_PORT = 8121


def add(commands: Commands) -> Parser:
    parser = add_command(
        commands, "web", "analyse, practise and play in your browser", "--port 8000"
    )
    parser.add_argument(
        "--port",
        type=int,
        default=_PORT,
        metavar="N",
        help=f"0 picks a free one (default: {_PORT})",
    )
    parser.add_argument("--no-browser", action="store_true", help="print the address only")
    return parser


def run(options: Namespace) -> None:
    from cribscore.web import Server

    try:
        server = Server(whole_number("--port", options.port, 0, 65_535))
    except OSError as error:
        raise CribbageError(
            f"cannot listen on port {options.port}: {error.strerror}; choose another with --port"
        ) from None
    with server:
        print(f"cribscore is at {server.address} (Ctrl-C stops it)", flush=True)
        if not options.no_browser:
            threading.Thread(target=webbrowser.open, args=(server.address,), daemon=True).start()
        server.serve_forever()
