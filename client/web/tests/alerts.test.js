import assert from "node:assert/strict";
import { test } from "node:test";

import { setUpSounds } from "../common/alerts.js";
import { setGlobals } from "./fakes.js";

test("a shared screen is told when sound is blocked, and again when a key allows it", () => {
  const [window, addresses] = [new EventTarget(), []];
  let isAllowed = false;
  class AudioContext {
    state = "suspended";
    resume() {
      if (!isAllowed || this.state === "running") return;
      this.state = "running";
      this.onstatechange();
    }
  }
  setGlobals({
    AudioContext,
    PopStateEvent: Event,
    location: { pathname: "/tv/CODE" },
    history: { replaceState: (_state, _title, address) => addresses.push(address) },
    addEventListener: window.addEventListener.bind(window),
    dispatchEvent: window.dispatchEvent.bind(window),
  });
  setUpSounds();
  window.dispatchEvent(new CustomEvent("boteco:check_sound"));
  isAllowed = true;
  window.dispatchEvent(new Event("keydown"));
  assert.deepEqual(addresses, ["no", "yes"].map((it) => `/tv/CODE?heard=sound&can_play=${it}`));
});
