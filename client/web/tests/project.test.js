import assert from "node:assert/strict";
import { test } from "node:test";

import { createFunctionCaller, readProject } from "../hosted/project.js";

test("a real project's function is in its region, and a demo project's on loopback", async (t) => {
  const files = { "/settings.json": { region: "europe-west1" } };
  t.mock.method(globalThis, "fetch", async (url) => Response.json(files[url]));
  files["/__/firebase/init.json"] = { projectId: "bar" };
  assert.equal((await readProject()).commandUrl, "https://europe-west1-bar.cloudfunctions.net/command");
  files["/__/firebase/init.json"] = { projectId: "demo-bar" };
  assert.equal((await readProject()).commandUrl, "http://127.0.0.1:5001/demo-bar/us-central1/command");
});

// Returns the Authorization header of each request to a function that always answers 401.
async function authorizationsSent(t, body) {
  const { mock } = t.mock.method(globalThis, "fetch", async () => new Response(body, { status: 401 }));
  const post = createFunctionCaller({ commandUrl: "/command" }, (refresh) => (refresh ? "new" : "old"));
  assert.deepEqual(await post({}), { status: 401, body });
  return mock.calls.map((call) => call.arguments[1].headers.Authorization);
}

test("a rejected token is refreshed once", async (t) => {
  assert.deepEqual(await authorizationsSent(t, "{}"), ["old", "new"]);
});

test("a deleted account's token is not refreshed", async (t) => {
  assert.deepEqual(await authorizationsSent(t, '{"code":"account_deleted"}'), ["old"]);
});
