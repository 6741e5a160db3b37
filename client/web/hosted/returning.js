// The player whom this browser already knows, and how they came to this page.

import { readProfile, readStored } from "../common/storage.js";

export const CREDENTIAL_KEY = "boteco.browser";

// Returns undefined if the app has never signed anyone in, or must first finish a sign-out or a
// deletion. `Owner`, in state/account.py, is what it reads.
export function knownUid() {
  try {
    const { uid, state } = JSON.parse(readStored(`${CREDENTIAL_KEY}.owner`));
    return !state && readStored(CREDENTIAL_KEY) && readProfile().name.trim() ? uid : undefined;
  } catch {
    return undefined;
  }
}

// It is false for a reload, Back or Forward, and for a page that is loaded unseen. A restored tab
// may claim to be a new visit, but its history entry still has the app's state.
export function wasLinkTapped() {
  const [navigation] = performance.getEntriesByType("navigation");
  return navigation?.type === "navigate" && history.state === null && !document.hidden;
}
