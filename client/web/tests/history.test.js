import assert from "node:assert/strict";
import { test } from "node:test";

import { patchHistory } from "../patches/history.js";
import { setGlobals } from "./fakes.js";

// Pushes each path as Flet does, and returns the paths that Back would then go through.
function entriesAfter(...paths) {
  const entries = [{ path: "/", state: null }];
  const location = new URL("http://127.0.0.1/");
  const history = {
    get state() {
      return entries.at(-1).state;
    },
    pushState: (state, _title, path) => entries.push({ path, state }),
    replaceState: (state, _title, path) => entries.splice(-1, 1, { path, state }),
    back: () => entries.pop(),
  };
  setGlobals({ history, location });
  patchHistory();
  for (const path of paths) {
    history.pushState({}, "", path);
    location.pathname = entries.at(-1).path;
  }
  return entries.map(({ path }) => path);
}

test("opening a sheet adds an entry, and closing it removes that entry", () => {
  assert.deepEqual(entriesAfter("/t/A", "/t/A/chat"), ["/", "/t/A", "/t/A/chat"]);
  assert.deepEqual(entriesAfter("/t/A", "/t/A/chat", "/t/A"), ["/", "/t/A"]);
});

test("a form is replaced by what it led to, but not by its own sheet", () => {
  assert.deepEqual(entriesAfter("/new/onze", "/t/A"), ["/", "/t/A"]);
  assert.deepEqual(entriesAfter("/new/onze", "/t/A", "/"), ["/"]);
  assert.deepEqual(entriesAfter("/new/onze", "/new/onze/rules"), ["/", "/new/onze", "/new/onze/rules"]);
});

test("the current path is not added twice", () => {
  assert.deepEqual(entriesAfter("/t/A", "/t/A"), ["/", "/t/A"]);
});

test("an address with a query is not a return to its path", () => {
  assert.deepEqual(entriesAfter("/score", "/c/A", "/score?club=A"), ["/", "/score", "/c/A", "/score?club=A"]);
});
