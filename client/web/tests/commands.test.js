import assert from "node:assert/strict";
import { test } from "node:test";

import { createCommandSender } from "../hosted/commands.js";
import { sleep } from "../common/util.js";
import { advance } from "./fakes.js";

const result = (value) => async () => ({ body: JSON.stringify({ result: value }) });
const refusal = (code) => async () => ({ body: JSON.stringify({ error: { details: { code } } }) });
const offline = () => Promise.reject(new TypeError("Failed to fetch"));
const silence = () => new Promise(() => {});

// Sends one command to a server that gives these responses in turn.
async function send(t, ...responses) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const posted = [];
  const post = (command) => responses[posted.push(command) - 1]();
  const sending = Promise.allSettled([createCommandSender(async () => post)({ op: "join" })]);
  await advance(t, 30_000);
  const [outcome] = await sending;
  return { ...outcome, posted };
}

test("a command is sent again with the same id until it is answered", async (t) => {
  const { value, posted } = await send(t, offline, silence, refusal("unavailable"), result("seat"));
  assert.equal(value, "seat");
  assert.deepEqual(posted, Array(4).fill({ id: posted[0].id, op: "join" }));
});

test("a late answer to an earlier attempt counts", async (t) => {
  const { value, posted } = await send(t, () => sleep(7000).then(result("late")), silence);
  assert.deepEqual([value, posted.length], ["late", 2]);
});

test("a refused command is not sent again", async (t) => {
  const { reason, posted } = await send(t, refusal("table_full"));
  assert.deepEqual([reason, posted.length], ["table_full", 1]);
});

test("a command is given up after four attempts", async (t) => {
  const { reason, posted } = await send(t, ...Array(5).fill(offline));
  assert.deepEqual([reason, posted.length], ["unavailable", 4]);
});

test("a failed connection is made again", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const connections = [offline, async () => result("seat")];
  const sending = createCommandSender(() => connections.shift()())({ op: "join" });
  await advance(t, 2000);
  assert.equal(await sending, "seat");
});
