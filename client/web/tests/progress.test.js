import assert from "node:assert/strict";
import { test } from "node:test";

import { fakeStorage, setGlobals } from "./fakes.js";

// Returns a fresh copy of the module, and the elements that it changes.
async function openPage(t) {
  const banner = { hidden: true, replaceChildren: (text) => (banner.text = text) };
  const bar = { nextElementSibling: {} };
  setGlobals({
    BUILD: { strings: { en: { "landing.slow": "Slow", "landing.failed": "Failed" } } },
    document: { getElementById: () => banner, querySelector: () => bar, createElement: () => ({}) },
    localStorage: fakeStorage(),
    navigator: { languages: ["en"] },
  });
  const progress = await import(`../hosted/progress.js?${t.name}`);
  t.mock.timers.enable({ apis: ["setTimeout"] });
  return { ...progress, banner, bar };
}

test("the bar never goes back, and a step never passes its share", async (t) => {
  const { showProgress, bar } = await openPage(t);
  showProgress("pythonBytes", 1.2);
  showProgress("pythonBytes", 0.1);
  showProgress("flutterBytes", 0.5);
  assert.equal(bar.value, 65);
});

test("a stall is reported after 20 seconds, until there is progress again", async (t) => {
  const { showProgress, banner } = await openPage(t);
  showProgress("pythonBytes", 0.1);
  t.mock.timers.tick(19_000);
  assert.equal(banner.hidden, true);
  t.mock.timers.tick(1000);
  assert.deepEqual([banner.hidden, banner.text], [false, "Slow"]);
  showProgress("pythonBytes", 0.2);
  assert.equal(banner.hidden, true);
});

test("waiting for the visitor to fill in the form is not a stall", async (t) => {
  const { showProgress, banner } = await openPage(t);
  for (const step of ["pythonBytes", "flutterBytes", "python"]) showProgress(step, 1);
  t.mock.timers.tick(60_000);
  assert.equal(banner.hidden, true);
});

test("later progress does not hide a failure", async (t) => {
  const { showProgress, showFailure, banner } = await openPage(t);
  t.mock.method(console, "error", () => {});
  showFailure("The worker was not found.");
  showProgress("flutterBytes", 0.5);
  assert.deepEqual([banner.hidden, banner.text], [false, "Failed"]);
});
