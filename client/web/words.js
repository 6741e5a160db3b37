// The catalogues' strings, in the visitor's language. BUILD is filled in by scripts/build-web.

import { profile } from "./storage.js";

const wanted = [profile().language, ...navigator.languages].map((tag) => tag?.slice(0, 2));
export const language = wanted.find((each) => each in BUILD.words) ?? "en";

export function t(key, values = {}) {
  return BUILD.words[language][key]?.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}
