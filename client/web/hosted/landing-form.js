// The landing page's elements: the form for a name and a colour, and the pictures below it.

import { deleteDB, openDB } from "idb";

import { readProfile, updateProfile, useStorage } from "../common/storage.js";
import { createElement } from "../common/util.js";
import { showPrivacy } from "./landing-privacy.js";
import { knownUid } from "./returning.js";
import { t } from "./strings.js";

// More than a newcomer's profile and credential need.
const STORAGE_PROBE_CHARACTERS = 1000;
const NO_STORAGE = "no_storage";

const page = document.getElementById("loading");
export const byId = (id) => document.getElementById(id);

export function renderForm() {
  const { name = "", color } = readProfile();
  page.replaceChildren(byId("landing").content.cloneNode(true));
  page.className = "landing";
  page.removeAttribute("role");
  for (const element of page.querySelectorAll("[data-text]")) {
    element.textContent = t(element.dataset.text);
  }
  byId("form").nickname.value = name.trim();
  byId("sign-in").textContent = t("landing.sign_in");
  byId("privacy").ontoggle = ({ target }) => target.open && showPrivacy(target.lastChild);
  byId("colors").ariaLabel = t("landing.color");
  for (const [value, shade] of Object.entries(BUILD.colors)) {
    const swatch = createElement("input", { type: "radio", name: "color", value });
    Object.assign(swatch, { ariaLabel: t(`color.${value}`), checked: value === color });
    byId("colors").appendChild(swatch).style.backgroundColor = shade;
  }
}

// Takes each button's value and the key of its label. The first is the one that Enter presses.
export function showButtons(...buttons) {
  const toButton = ([value, key]) => createElement("button", { value, textContent: t(key) });
  byId("choices").replaceChildren(...buttons.map(toButton));
}

export function hideColors(taken) {
  for (const swatch of byId("colors").children) {
    swatch.hidden = taken.includes(swatch.value);
    swatch.checked &&= !swatch.hidden;
  }
}

export function addPicture(name, ...caption) {
  const item = byId("pictures").appendChild(createElement("li", { className: "panel" }));
  const src = `/${BUILD.app}/pictures/${name}.svg`;
  item.append(createElement("img", { src, alt: "", loading: "lazy" }), createElement("p"));
  item.lastChild.append(...caption);
}

export function refusalText(code) {
  if (code === NO_STORAGE) return t("landing.no_storage");
  return t(`refusal.${code}`) ?? t("refusal.internal");
}

export const isFormFinished = () => !byId("progress")?.hidden;

// Resolves when the visitor skips the form, or to the button's value when `submit` succeeds. `submit`
// is given what was typed and that value. It returns the key of a greeting, or throws a refusal's code.
export function waitForForm(submit) {
  const form = byId("form");
  canStore().then((isUsable) => {
    if (!isUsable) byId("problem").textContent = refusalText(NO_STORAGE);
  });
  return new Promise((resolve) => {
    function finish(headline, choice) {
      updateProfile(typed());
      for (const element of [form, byId("skip"), byId("details")]) element.hidden = true;
      byId("progress").hidden = false;
      byId("headline").textContent = headline;
      byId("headline").focus();
      page.scrollTo(0, 0);
      resolve(choice);
    }
    byId("skip").onclick = () => finish("");
    byId("sign-in").onclick = () => {
      const query = new URLSearchParams({ then: location.pathname });
      history.replaceState(null, "", `/account?${query}`);
      finish("");
    };
    form.onsubmit = async (event) => {
      event.preventDefault();
      const { name, color } = typed();
      const choice = (event.submitter ?? byId("choices").firstChild).value;
      byId("problem").textContent = name ? t("status.sending") : t("refusal.name_empty");
      if (!name) return form.nickname.focus();
      setBusy(true);
      try {
        // Without storage the app would start as another guest, and nobody would fill this seat.
        if (!(await canStore())) throw NO_STORAGE;
        finish(t(await submit({ name, color }, choice), { name }), choice);
      } catch (code) {
        byId("problem").textContent = refusalText(code);
      }
      setBusy(false);
    };
  });
}

// With no colour chosen, the profile keeps the one that it has.
function typed() {
  const { nickname, color } = byId("form");
  return { name: nickname.value.trim(), ...(color.value && { color: color.value }) };
}

function setBusy(disabled) {
  byId("choices").disabled = byId("sign-in").disabled = byId("skip").disabled = disabled;
}

// Returns whether the app will find what this page stores. Auth keeps its user in IndexedDB, and
// silently falls back to memory.
async function canStore() {
  if (knownUid()) return true; // The app has stored this player already.
  const key = "boteco.probe";
  if (useStorage({ key, value: " ".repeat(STORAGE_PROBE_CHARACTERS) }).error) return false;
  useStorage({ key, value: null });
  try {
    (await openDB(key)).close();
    await deleteDB(key);
    return true;
  } catch {
    return false;
  }
}
