import assert from "node:assert/strict";
import { test } from "node:test";

import { choicesAt, parseLink, seatsWithoutAsking } from "../hosted/invitation.js";
import { knownUid, wasLinkTapped } from "../hosted/returning.js";
import { updateProfile, useStorage } from "../common/storage.js";
import { fakeStorage, setGlobals } from "./fakes.js";

const LOBBY = { status: "lobby", names: ["Ana", "Bia"], free_seats: 2, can_deal_in: false };
const PLAYING = { ...LOBBY, status: "playing", free_seats: 0 };

test("a link is read through what a chat app appends, and a sheet is told apart", () => {
  assert.deepEqual(parseLink("/t/ACD)."), { code: "ACD", isClub: false, hasSheet: false });
  assert.deepEqual(parseLink("/c/ACD/"), { code: "ACD", isClub: true, hasSheet: false });
  assert.equal(parseLink("/c/ACD/people").hasSheet, true);
  assert.equal(parseLink("/history"), undefined);
});

test("only what is possible is offered", () => {
  assert.deepEqual(choicesAt(LOBBY, 4), ["join", "watch"]);
  assert.deepEqual(choicesAt({ ...LOBBY, free_seats: 0 }, 2), ["watch"]);
  assert.deepEqual(choicesAt({ ...PLAYING, can_deal_in: true }, 4), ["deal_in", "next_game", "watch"]);
  assert.deepEqual(choicesAt(PLAYING, 4), ["next_game", "watch"]);
  assert.deepEqual(choicesAt(PLAYING, 2), ["watch"]);
  assert.deepEqual(choicesAt({ ...PLAYING, free_seats: 9 }, 11), ["join", "watch"]);
  assert.deepEqual(choicesAt({ ...LOBBY, status: "finished" }, 4), ["watch"]);
});

test("a link alone never puts anyone into a game", () => {
  assert.ok(seatsWithoutAsking(LOBBY));
  for (const change of [{ starts_when_full: true }, { status: "playing" }, { free_seats: 0 }]) {
    assert.ok(!seatsWithoutAsking({ ...LOBBY, ...change }));
  }
});

test("a reload, Back, a restored tab and a page that loads unseen are not taps", () => {
  function isTap({ type = "navigate", state = null, hidden = false }) {
    const timing = { getEntriesByType: () => [{ type }], now: () => 0 };
    setGlobals({ performance: timing, history: { state }, document: { hidden } });
    return wasLinkTapped();
  }
  assert.ok(isTap({}));
  for (const load of [{ type: "reload" }, { type: "back_forward" }, { state: {} }, { hidden: true }]) {
    assert.ok(!isTap(load));
  }
});

test("a player is known only with a name, a credential and no sign-out under way", () => {
  const storeOwner = (owner) => useStorage({ key: "boteco.browser.owner", value: JSON.stringify(owner) });
  setGlobals({ localStorage: fakeStorage() });
  assert.equal(knownUid(), undefined);
  storeOwner({ uid: "ana" });
  useStorage({ key: "boteco.browser", value: "credential" });
  assert.equal(knownUid(), undefined);
  updateProfile({ name: "Ana" });
  assert.equal(knownUid(), "ana");
  storeOwner({ uid: "ana", state: "signing_out" });
  assert.equal(knownUid(), undefined);
});
