"""The types of the files that the server sends."""

import mimetypes

_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".jpg": "image/jpeg",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
    ".woff2": "font/woff2",
}


def register_mime_types() -> None:
    """On Windows, Python takes types from the registry, where any program may have changed them.

    A browser refuses to run a module that comes as `text/plain`.
    """
    for extension, mime_type in _TYPES.items():
        mimetypes.add_type(mime_type, extension)
