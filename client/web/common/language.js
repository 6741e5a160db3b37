// Translation for what the page says while Python cannot draw. `strings` is by language, then key.

import { readProfile } from "./storage.js";

export function chooseLanguage(strings) {
  const preferred = [readProfile().language, ...navigator.languages].map((tag) => tag?.slice(0, 2));
  return preferred.find((language) => language in strings) ?? "en";
}

// Returns undefined for an unknown key.
export function translate(strings, key, values = {}) {
  return strings[chooseLanguage(strings)][key]?.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}
