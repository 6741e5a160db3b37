// BUILD is defined by scripts/tooling/site.py, which takes the strings from the client's locales.

import { translate } from "../common/language.js";

export const t = (key, values) => translate(BUILD.strings, key, values);
