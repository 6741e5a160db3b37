// The device's storage, in the form that Flutter's own preferences have kept it. They read it only
// once, and would miss other tabs.

export function useStorage({ key, value }) {
  try {
    if (value !== undefined) localStorage.setItem(`flutter.${key}`, JSON.stringify(value));
    return { value: localStorage.getItem(`flutter.${key}`) ?? "null" };
  } catch (error) {
    return { error: String(error) };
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
