// Patches of the browser's API that Flet's Flutter client needs.

import { dispatchPythonEvent } from "../common/python-events.js";

// Opening a URL is the only way for Python to reach the page's scripts. A Flet button can also do
// it inside its own tap, which iOS demands for saving a file or asking for a permission.
// Tested by test_permission_is_asked_in_a_tap_and_a_push_shows_as_text.
export function patchWindowOpen() {
  const open = window.open.bind(window);
  window.open = (url, ...options) =>
    url.startsWith("boteco:") ? dispatchPythonEvent(url) : open(url, ...options);
}

// Flutter never starts if a language tag is invalid, as it is under the C locale.
// Tested by test_flutter_starts_with_an_invalid_language_only_if_it_is_hidden.
export function patchInvalidLanguages() {
  if ([navigator.language, ...navigator.languages].every(isValidLanguage)) return;
  const languages = [...navigator.languages.filter(isValidLanguage), "en"];
  Object.defineProperty(navigator, "languages", { value: languages });
  Object.defineProperty(navigator, "language", { value: languages[0] });
}

function isValidLanguage(tag) {
  try {
    return Boolean(new Intl.Locale(tag));
  } catch {
    return false;
  }
}

// At every start Flet loads Rive, which Boteco does not use, from a third party's CDN.
// Tested by test_flet_still_adds_the_rive_script_and_it_is_dropped.
export function patchRiveDownload() {
  const append = document.body.append.bind(document.body);
  document.body.append = (...nodes) =>
    append(...nodes.filter((node) => !/rive_native/.test(node.src)));
}
