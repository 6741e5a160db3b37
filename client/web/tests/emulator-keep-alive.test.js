import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import http from "node:http";
import { createRequire } from "node:module";
import { test } from "node:test";

const require = createRequire(import.meta.url);

test("the Functions emulator still calls Python through Node's global agent", () => {
  const source = readFileSync(require.resolve("firebase-tools/lib/emulator/functionsRuntimeWorker"), "utf8");
  assert.match(source, /http\.request\(/);
  assert.doesNotMatch(source, /agent/i);
});

test("with the patch, each request has a connection of its own", async (t) => {
  require("../patches/emulator-keep-alive.cjs");
  let connections = 0;
  const server = http.createServer((_, response) => response.end()).listen(0, "127.0.0.1");
  server.on("connection", () => connections++);
  t.after(() => server.close());
  await once(server, "listening");
  for (let count = 0; count < 3; count++) {
    const request = http.get(`http://127.0.0.1:${server.address().port}`);
    request.on("response", (response) => response.resume());
    await once(request, "close");
    await new Promise((resolve) => setImmediate(resolve));
  }
  assert.equal(connections, 3);
});
