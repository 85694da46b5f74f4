"""The browser app: its pages in `static`, and `api.answer`, the one function that they call."""

from cribscore.web.server import Server
