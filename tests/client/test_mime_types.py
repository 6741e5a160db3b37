import mimetypes

import httpx

from boteco_client.server import web_app
from boteco_client.state.context import AppConfig

EXPECTED = {
    "/": "text/html",
    "/canvaskit/skwasm.js": "text/javascript",
    "/canvaskit/skwasm.wasm": "application/wasm",
    "/flutter_bootstrap.js": "text/javascript",
    "/main.dart.mjs": "text/javascript",
    "/manifest.json": "application/json",
    "/notices.js": "text/javascript",
    "/web/local/page.js": "text/javascript",
}


async def test_files_have_their_types_whatever_the_windows_registry_says(request):
    request.addfinalizer(mimetypes.init)
    for extension in (".html", ".js", ".json", ".mjs", ".wasm"):
        mimetypes.add_type("text/plain", extension)  # Python does this for each registry entry.
    transport = httpx.ASGITransport(web_app(AppConfig(list, "test")))
    headers = {"Accept-Encoding": "identity"}
    async with httpx.AsyncClient(transport=transport, headers=headers) as client:
        replies = {path: await client.get(f"http://boteco.test{path}") for path in EXPECTED}
    served = {path: it.headers["Content-Type"].split(";")[0] for path, it in replies.items()}
    assert served == EXPECTED
