import assert from "node:assert/strict";
import { test } from "node:test";

import { deleteApp, initializeApp } from "firebase/app";
import { initializeAuth } from "firebase/auth/web-extension";

import { patchFetchForAuth } from "../patches/auth-errors.js";
import { setGlobals } from "./fakes.js";

const STORED_GUEST = {
  uid: "guest",
  emailVerified: false,
  isAnonymous: true,
  stsTokenManager: { refreshToken: "refresh", accessToken: "access", expirationTime: 2 ** 50 },
};

class PersistenceWithGuest {
  type = "LOCAL";
  #user = STORED_GUEST;
  _isAvailable = async () => true;
  _get = async () => this.#user;
  _set = async (_key, user) => (this.#user = user);
  _remove = async () => (this.#user = null);
  _addListener() {}
  _removeListener() {}
}

// Starts the real SDK with a stored guest, while every request fails with this status.
async function startWhileAuthFails(t, { status, message, isPatched }) {
  t.mock.timers.enable({ apis: ["setTimeout"] }); // The SDK leaves a timeout of 30 seconds running.
  setGlobals({ fetch: async () => Response.json({ error: { message } }, { status }) });
  const authStatus = isPatched ? patchFetchForAuth() : {};
  const app = initializeApp({ apiKey: "demo" }, t.name);
  // The SDK keeps one instance of each persistence class, so each test needs its own class.
  const auth = initializeAuth(app, { persistence: class extends PersistenceWithGuest {} });
  await auth.authStateReady();
  const uid = auth.currentUser?.uid;
  await deleteApp(app);
  return { uid, ...authStatus };
}

test("without the patch, the SDK still erases a guest when Auth answers 503", async (t) => {
  const outcome = await startWhileAuthFails(t, { status: 503, message: "INTERNAL", isPatched: false });
  assert.equal(outcome.uid, undefined, "The SDK has changed, so the patch may be removable.");
});

test("with the patch, a guest survives a 503", async (t) => {
  const outcome = await startWhileAuthFails(t, { status: 503, message: "INTERNAL", isPatched: true });
  assert.deepEqual(outcome, { uid: "guest", isServerBusy: true, signOutReason: null });
});

test("with the patch, a deleted user is signed out, and the reason is kept", async (t) => {
  const outcome = await startWhileAuthFails(t, { status: 400, message: "USER_NOT_FOUND", isPatched: true });
  assert.deepEqual(outcome, { uid: undefined, isServerBusy: false, signOutReason: "USER_NOT_FOUND" });
});
