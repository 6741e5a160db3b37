// BUILD is defined by scripts/tooling/site.py, which takes the strings from the client's locales.

import { translate } from "../shared/language.js";

export const t = (key, values) => translate(BUILD.strings, key, values);
