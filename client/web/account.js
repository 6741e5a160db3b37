// Who the player is, by Firebase Auth. This build of it needs no DOM, which a worker lacks.

import * as auth from "firebase/auth/web-extension";

const AUTH = /(identitytoolkit|securetoken)\.googleapis\.com/;
const CHECKS_THE_USER = /accounts:lookup|\/token\?/;
const USER_IS_GONE = /TOKEN_EXPIRED|USER_DISABLED|USER_NOT_FOUND|INVALID_(ID|REFRESH)_TOKEN/;
// A tab that signs out becomes a new guest, whom the other tabs then share.
const NEW_GUEST_MILLISECONDS = 1500;

// The SDK erases its stored user on any failure but the network's, and a guest's seats go too.
// So a failure that says nothing about the user is made to look like the network's.
let isBusy = false;
// The SDK gives one error for a deleted user and a changed password, and none at its start.
let whyGone = null;
const plainFetch = fetch;
globalThis.fetch = async (url, options) => {
  if (!AUTH.test(url)) return plainFetch(url, options);
  isBusy = false;
  const reply = await plainFetch(url, options);
  if (reply.ok) return reply;
  if (CHECKS_THE_USER.test(url)) {
    const [reason] = USER_IS_GONE.exec(await reply.clone().text()) ?? [];
    isBusy = !reason;
    if (reason && whyGone !== "USER_NOT_FOUND") whyGone = reason; // That one says the most.
  } else {
    isBusy = reply.status === 429 || reply.status >= 500;
  }
  if (isBusy) throw new TypeError(`Auth answered ${reply.status}.`);
  return reply;
};

function withTrueCause(error) {
  throw isBusy && error.code === "auth/network-request-failed" ? { code: "server-busy" } : error;
}

async function bearerOf(user, mustBeFresh) {
  return `Bearer ${await user.getIdToken(mustBeFresh).catch(withTrueCause)}`;
}

export class Account {
  uid = "";
  #email = null;
  #users;
  #former;

  constructor(app, isEmulated) {
    this.#users = auth.initializeAuth(app, { persistence: auth.indexedDBLocalPersistence });
    if (isEmulated) {
      auth.connectAuthEmulator(this.#users, "http://127.0.0.1:9099", { disableWarnings: true });
    }
  }

  async signIn() {
    const user = await this.#after(() => {});
    const lost = whyGone;
    whyGone = null;
    return { ...user, lost };
  }

  signOut = () => auth.signOut(this.#users);
  verify = async () => auth.reload(this.#user()).catch(withTrueCause);
  setProfile = async (profile) => auth.updateProfile(this.#user(), profile).catch(withTrueCause);
  resetPassword = (email) => auth.sendPasswordResetEmail(this.#users, email).catch(withTrueCause);
  useEmail = (...form) =>
    this.#after((user) => {
      this.#former = user;
      return auth.signInWithEmailAndPassword(this.#users, ...form);
    });
  addEmail = (...form) =>
    this.#after((user) => auth.linkWithCredential(user, auth.EmailAuthProvider.credential(...form)));

  bearer = async (mustBeFresh) => bearerOf(this.#user(), mustBeFresh);
  // For the guest who was here before `useEmail`.
  formerBearer = (mustBeFresh) => bearerOf(this.#former, mustBeFresh);

  // Nothing is ever done as another user than the one whom Python knows.
  #user() {
    const user = this.#users.currentUser;
    if (user?.uid !== this.uid) throw { code: "no-user" };
    return user;
  }

  changed() {
    return new Promise((resolve) => {
      const look = () => {
        const user = this.#users.currentUser;
        if (user?.uid === this.uid && user.email === this.#email) return;
        stop();
        resolve();
      };
      const stop = auth.onIdTokenChanged(this.#users, () => setTimeout(look, NEW_GUEST_MILLISECONDS));
    });
  }

  // Answers with who the user then is: a new guest, if nobody.
  async #after(work) {
    try {
      await this.#users.authStateReady();
      await work(this.#users.currentUser);
      const user = this.#users.currentUser ?? (await auth.signInAnonymously(this.#users)).user;
      [this.uid, this.#email] = [user.uid, user.email];
      return { uid: user.uid, email: user.email, displayName: user.displayName ?? null, photoURL: user.photoURL ?? null };
    } catch (error) {
      withTrueCause(error);
    }
  }
}
