// The page's entry point under `boteco play`, where Python runs on the server.

import { chooseLanguage, translate } from "../common/language.js";
import { onPythonEvent } from "../common/python-events.js";
import { setUpPage } from "../common/setup.js";
import { PROFILE_KEY, useStorage } from "../common/storage.js";
import { createElement } from "../common/util.js";
import { monitorConnection } from "./connection.js";

const NOTE_MILLISECONDS = 6000;

const banner = document.getElementById("banner");
const cover = document.getElementById("loading");
const strings = fetch("/strings.json").then((response) => response.json());

// Shows the string of that key in the element, or hides the element if the key is null.
async function showText(element, key) {
  element.hidden = !key;
  const byLanguage = await strings;
  element.textContent = key && translate(byLanguage, key);
}

function showNote(key) {
  const note = document.body.appendChild(createElement("div", { id: "note", role: "alert" }));
  showText(note, key);
  setTimeout(() => note.remove(), NOTE_MILLISECONDS);
}

setUpPage();
strings.then((byLanguage) => (document.documentElement.lang = chooseLanguage(byLanguage)));
monitorConnection({ banner, cover, showStatus: (key) => showText(banner, key), showNote });
onPythonEvent("outdated", () => location.reload());

// Flet would remove the cover at Flutter's first frame, which is blank until Python paints.
addEventListener("flutter-first-frame", (event) => event.stopImmediatePropagation());

// Flet never starts in a browser that blocks storage.
if (useStorage({ key: PROFILE_KEY }).error) {
  const message = cover.querySelector("p");
  Object.assign(message, { ariaHidden: null, style: "padding: 0 24px; text-align: center" });
  showText(message, "landing.no_storage");
}
