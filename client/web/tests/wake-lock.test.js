import assert from "node:assert/strict";
import { test } from "node:test";

import { setUpWakeLock } from "../common/wake-lock.js";
import { flushPromises, setGlobals } from "./fakes.js";

function openPage() {
  const [window, document, locks] = [new EventTarget(), new EventTarget(), []];
  const page = {
    refuses: false,
    held: () => flushPromises().then(() => locks.filter((each) => !each.released).length),
    ask: (held) => window.dispatchEvent(new CustomEvent("boteco:wake_lock", { detail: { held } })),
    tap: () => window.dispatchEvent(new Event("pointerup")),
    setHidden(hidden) {
      document.hidden = hidden;
      if (hidden) for (const lock of locks) lock.release();
      document.dispatchEvent(new Event("visibilitychange"));
    },
  };
  async function request() {
    if (page.refuses) throw new Error("NotAllowedError");
    const lock = { released: false, release: async () => (lock.released = true) };
    locks.push(lock);
    return lock;
  }
  const addEventListener = window.addEventListener.bind(window);
  setGlobals({ document, addEventListener, navigator: { wakeLock: { request } } });
  setUpWakeLock();
  return page;
}

test("the lock is taken again when the page is shown, but only while it is wanted", async () => {
  const page = openPage();
  for (const [wanted, locks] of [["yes", 1], ["no", 0]]) {
    page.ask(wanted);
    page.tap();
    assert.equal(await page.held(), locks);
    page.setHidden(true);
    assert.equal(await page.held(), 0);
    page.setHidden(false);
    assert.equal(await page.held(), locks);
  }
});

test("a lock that was refused is asked for again at the next tap", async () => {
  const page = openPage();
  page.refuses = true;
  page.ask("yes");
  assert.equal(await page.held(), 0);
  page.refuses = false;
  page.tap();
  assert.equal(await page.held(), 1);
});
