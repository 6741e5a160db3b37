// Local storage, in the format of Flutter's preferences: a prefixed key, and JSON text.
// Flutter itself reads storage only once, so it would miss what other tabs write.

const KEY_PREFIX = "flutter.";
export const PROFILE_KEY = "boteco.profile";

// Lists the keys that have a `prefix`, or else reads a `key` after writing any `value` to it.
// A null value removes the key. Returns `{ value }` with JSON text, or `{ error }`.
export function useStorage({ prefix, key, value }) {
  try {
    if (prefix) {
      const keys = Object.keys(localStorage).filter((each) => each.startsWith(KEY_PREFIX + prefix));
      return { value: JSON.stringify(keys.map((each) => each.slice(KEY_PREFIX.length))) };
    }
    if (value === null) localStorage.removeItem(KEY_PREFIX + key);
    else if (value !== undefined) localStorage.setItem(KEY_PREFIX + key, JSON.stringify(value));
    return { value: localStorage.getItem(KEY_PREFIX + key) ?? "null" };
  } catch (error) {
    return { error: String(error) };
  }
}

export const readStored = (key) => JSON.parse(useStorage({ key }).value ?? "null");

export function readProfile() {
  try {
    return JSON.parse(readStored(PROFILE_KEY)) ?? {};
  } catch {
    return {};
  }
}

export function updateProfile(changes) {
  useStorage({ key: PROFILE_KEY, value: JSON.stringify({ ...readProfile(), ...changes }) });
}
