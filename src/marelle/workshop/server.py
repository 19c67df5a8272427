"""Serves the site on loopback. It answers from memory, so no address can lead to a file of the machine."""

import gzip
import os
import socketserver
import sys
import zlib
from functools import cache
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from typing import Any
from urllib.parse import unquote

from marelle.workshop.publish import Site

LOOPBACK = "127.0.0.1"

# Not `mimetypes`: on Windows it reads the registry, where scripts are often listed as plain text.
_TYPES = {
    "css": "text/css; charset=utf-8",
    "html": "text/html; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "json": "application/json",
    "mjs": "text/javascript; charset=utf-8",
    "png": "image/png",
    "svg": "image/svg+xml",
    "txt": "text/plain; charset=utf-8",
    "wasm": "application/wasm",
    "woff2": "font/woff2",
    "zip": "application/zip",
}
_ALREADY_COMPRESSED = ("png", "woff2", "zip")


class Server(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64
    # On Windows this option would let two servers share one port.
    allow_reuse_address = os.name != "nt"

    def __init__(self, site: Site, port: int) -> None:
        super().__init__((LOOPBACK, port), _Handler)
        self.site = site

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self.server_address[1]}/"

    def handle_error(self, request: Any, client_address: Any) -> None:
        # A browser hangs up whenever a tab is closed.
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    error_content_type = _TYPES["txt"]
    error_message_format = "Erreur %(code)d : l’atelier n’a rien à répondre à cette demande.\n"

    def do_GET(self) -> None:
        name = unquote(self.path.partition("?")[0]).removeprefix("/") or "index.html"
        content = self.server.site.get(name)
        if content is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        tag = f'W/"{zlib.crc32(content):x}-{len(content)}"'
        is_known = self.headers.get("If-None-Match") == tag
        self.send_response(HTTPStatus.NOT_MODIFIED if is_known else HTTPStatus.OK)
        self.send_header("ETag", tag)
        self.send_header("Cache-Control", "no-cache")
        self.send_header("Vary", "Accept-Encoding")
        if is_known:
            self.end_headers()
        else:
            self._send_content(content, name.rpartition(".")[2])

    do_HEAD = do_GET

    def _send_content(self, content: bytes, suffix: str) -> None:
        if "gzip" in self.headers.get("Accept-Encoding", "") and suffix not in _ALREADY_COMPRESSED:
            content = _compress(content)
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Type", _TYPES.get(suffix, "application/octet-stream"))
        self.send_header("Content-Length", str(len(content)))
        self.send_header("X-Content-Type-Options", "nosniff")
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(content)

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are of no interest to a pupil."""


@cache
def _compress(content: bytes) -> bytes:
    return gzip.compress(content, compresslevel=4)
