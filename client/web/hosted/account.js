// The player's Firebase Auth user. The SDK's build for extensions needs no DOM, which a worker lacks.

import * as auth from "firebase/auth/web-extension";

import { patchFetchForAuth } from "../patches/auth-errors.js";

// A tab that signs out becomes a new guest. The other tabs wait this long, and then share it.
const NEW_GUEST_MILLISECONDS = 1500;

export const SIGN_OUT_REASON_KEY = "boteco.browser.sign_out_reason";

const authStatus = patchFetchForAuth();

// Undoes the patch's disguise, so that Python can tell a busy server from a lost connection.
function throwRealCause(error) {
  const isDisguised = authStatus.isServerBusy && error.code === "auth/network-request-failed";
  throw isDisguised ? { code: "server-busy" } : error;
}

async function authorizationFor(user, forceRefresh) {
  return `Bearer ${await user.getIdToken(forceRefresh).catch(throwRealCause)}`;
}

export class Account {
  uid = "";
  #email = null;
  #auth;
  #formerGuest;

  constructor(app, isEmulated) {
    this.#auth = auth.initializeAuth(app, { persistence: auth.indexedDBLocalPersistence });
    if (isEmulated) {
      auth.connectAuthEmulator(this.#auth, "http://127.0.0.1:9099", { disableWarnings: true });
    }
  }

  async signIn() {
    const user = await this.#changeUser(() => {});
    const lost = authStatus.signOutReason;
    authStatus.signOutReason = null;
    return { ...user, lost };
  }

  async restore(uid) {
    await this.#auth.authStateReady();
    this.uid = uid;
    return { isSignedIn: this.#auth.currentUser?.uid === uid, lost: authStatus.signOutReason };
  }

  signInWithEmail(email, password) {
    return this.#changeUser((user) => {
      this.#formerGuest = user;
      return auth.signInWithEmailAndPassword(this.#auth, email, password);
    });
  }

  signInWithToken(token) {
    return this.#changeUser((user) => {
      this.#formerGuest = user;
      return auth.signInWithCustomToken(this.#auth, token);
    });
  }

  addEmail(email, password) {
    return this.#changeUser((user) =>
      auth.linkWithCredential(user, auth.EmailAuthProvider.credential(email, password)),
    );
  }

  signOut = () => auth.signOut(this.#auth);
  verify = async () => auth.reload(this.#user()).catch(throwRealCause);
  setProfile = async (profile) => auth.updateProfile(this.#user(), profile).catch(throwRealCause);
  resetPassword = (email) => auth.sendPasswordResetEmail(this.#auth, email).catch(throwRealCause);

  // These return the Authorization header of the user, and of the guest whom they replaced.
  authorization = async (forceRefresh) => authorizationFor(this.#user(), forceRefresh);
  formerGuestAuthorization = (forceRefresh) => authorizationFor(this.#formerGuest, forceRefresh);

  // Resolves when the user is no longer the one that Python knows, as after a change in another tab.
  waitForChange() {
    return new Promise((resolve) => {
      const check = () => {
        const user = this.#auth.currentUser;
        if (user?.uid === this.uid && user.email === this.#email) return;
        unsubscribe();
        resolve();
      };
      const unsubscribe = auth.onIdTokenChanged(this.#auth, () => {
        setTimeout(check, NEW_GUEST_MILLISECONDS);
      });
    });
  }

  // Nothing is ever done as any user but the one that Python knows.
  #user() {
    const user = this.#auth.currentUser;
    if (user?.uid !== this.uid) throw { code: "no-user" };
    return user;
  }

  // Runs `change`, and returns the resulting user: a new guest, if nobody is signed in.
  async #changeUser(change) {
    try {
      await this.#auth.authStateReady();
      await change(this.#auth.currentUser);
      const user = this.#auth.currentUser ?? (await auth.signInAnonymously(this.#auth)).user;
      this.uid = user.uid;
      this.#email = user.email;
      const { uid, email, displayName = null, photoURL = null } = user;
      return { uid, email, displayName, photoURL };
    } catch (error) {
      throwRealCause(error);
    }
  }
}
