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
  const posts = mock.calls.map((call) => call.arguments[1]).filter(({ method }) => method === "POST");
  return posts.map(({ headers }) => headers.Authorization);
}

test("a rejected token is refreshed once", async (t) => {
  assert.deepEqual(await authorizationsSent(t, "{}"), ["old", "new"]);
});

test("a deleted account's token is not refreshed", async (t) => {
  assert.deepEqual(await authorizationsSent(t, '{"code":"account_deleted"}'), ["old"]);
});

// A device that has cached the first settings, of a site that now has `current`. Returns a function
// that posts a command, and the list of what it has fetched.
async function staleDevice(t, current, answer) {
  const cached = { region: "us-central1", recaptcha_site_key: "" };
  const fetched = [];
  t.mock.method(globalThis, "fetch", async (url, request) => {
    fetched.push(url);
    if (request?.method === "POST") return answer(url, request.headers);
    if (url.endsWith("?current") && !current) throw new TypeError("Failed to fetch");
    if (url.startsWith("/__/")) return Response.json({ projectId: "bar" });
    return Response.json(url.endsWith("?current") ? { ...cached, ...current } : cached);
  });
  const post = createFunctionCaller(await readProject(), () => "user", async () => ({ token: "attested" }));
  fetched.length = 0;
  return { post, fetched };
}

const unreachable = () => Promise.reject(new TypeError("Failed to fetch"));
const done = () => Response.json({ result: {} });

test("a command follows the function to its new region, and the next goes straight there", async (t) => {
  const moved = "https://europe-west1-bar.cloudfunctions.net/command";
  const answer = (url) => (url === moved ? done() : unreachable());
  const { post, fetched } = await staleDevice(t, { region: "europe-west1" }, answer);
  assert.equal((await post({})).status, 200);
  fetched.length = 0;
  await post({});
  assert.deepEqual(fetched, [moved]);
});

test("a command is sent again with a token once App Check is enforced", async (t) => {
  const answer = (_url, headers) => (headers["X-Firebase-AppCheck"] ? done() : Response.json({}, { status: 401 }));
  const { post } = await staleDevice(t, { recaptcha_site_key: "key" }, answer);
  assert.equal((await post({})).status, 200);
});

for (const [what, current] of Object.entries({ unchanged: {}, unreachable: null })) {
  test(`a lost command is reported, and not repeated, if the settings are ${what}`, async (t) => {
    const { post, fetched } = await staleDevice(t, current, unreachable);
    await assert.rejects(post({}), TypeError);
    assert.equal(fetched.filter((url) => url.endsWith("/command")).length, 1);
  });
}

test("a refusal does not fetch the settings", async (t) => {
  const refusal = () => Response.json({ error: { details: { code: "table_not_found" } } }, { status: 404 });
  const { post, fetched } = await staleDevice(t, {}, refusal);
  assert.deepEqual([(await post({})).status, fetched.length], [404, 1]);
});
