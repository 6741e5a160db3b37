// The device's storage, in the form that Flutter's own preferences have kept it. They read it only
// once, and would miss other tabs.

import { deleteDB, openDB } from "idb";

const FLUTTER = "flutter.";
// More than a newcomer's profile and credential take.
const PROBE_CHARACTERS = 1000;

// Lists the keys that have a `prefix`, or else reads a `key`, after writing any `value` to it.
// A null value removes it. The answer's `value` is JSON text.
export function useStorage({ prefix, key, value }) {
  try {
    if (prefix) {
      const keys = Object.keys(localStorage).filter((each) => each.startsWith(FLUTTER + prefix));
      return { value: JSON.stringify(keys.map((each) => each.slice(FLUTTER.length))) };
    }
    if (value === null) localStorage.removeItem(FLUTTER + key);
    else if (value !== undefined) localStorage.setItem(FLUTTER + key, JSON.stringify(value));
    return { value: localStorage.getItem(FLUTTER + key) ?? "null" };
  } catch (error) {
    return { error: String(error) };
  }
}

// Whether the app will find what the first page stores. Auth keeps its user in IndexedDB, and
// falls back to memory in silence.
export async function canStore() {
  const key = "boteco.probe";
  if (useStorage({ key, value: " ".repeat(PROBE_CHARACTERS) }).error) return false;
  useStorage({ key, value: null });
  try {
    (await openDB(key)).close();
    await deleteDB(key);
    return true;
  } catch {
    return false;
  }
}

export const stored = (key) => JSON.parse(useStorage({ key }).value ?? "null");

export function profile() {
  try {
    return JSON.parse(stored("boteco.profile")) ?? {};
  } catch {
    return {};
  }
}

export function remember(changes) {
  useStorage({ key: "boteco.profile", value: JSON.stringify({ ...profile(), ...changes }) });
}
