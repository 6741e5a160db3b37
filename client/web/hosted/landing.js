// The landing page. It takes a newcomer's name, and seats them, while the app is downloading.

import { deleteDB, openDB } from "idb";

import { readProfile, readStored, updateProfile, useStorage } from "../shared/storage.js";
import { createElement, sleep } from "../shared/util.js";
import { createCommandSender, randomId } from "./commands.js";
import { fetchAppCheckToken } from "./loader.js";
import { readProject } from "./project.js";
import { t } from "./strings.js";

// The app's download would slow the preview of a table or club down, so it waits up to this long.
const PREVIEW_MILLISECONDS = 1500;
// More than a newcomer's profile and credential need.
const STORAGE_PROBE_CHARACTERS = 1000;
const CREDENTIAL_KEY = "boteco.browser";
const NO_STORAGE = "no_storage";

const page = document.getElementById("loading");
const byId = (id) => document.getElementById(id);

const sendCommand = createCommandSender(async () => {
  const credential = readStored(CREDENTIAL_KEY) || randomId();
  useStorage({ key: CREDENTIAL_KEY, value: credential });
  const [guest, project] = await Promise.all([import(`/${BUILD.app}/guest.js`), readProject()]);
  return guest.connectAsGuest(project, credential, fetchAppCheckToken);
});

// Returns up to two promises: `previewLoaded` resolves when the app's download may begin, and
// `done` when the visitor has finished with the page.
export function showLandingPage() {
  const [, kind, code] = location.pathname.match(/^\/([tc])\/([a-z\d]+)/i) ?? [];
  const isNewcomer = !readProfile().name?.trim() && (code || location.pathname === "/");
  if (!isNewcomer || !byId("landing")) return {};
  renderForm();
  if (!code) return { done: showWelcome() };
  const isClub = kind === "c";
  const preview = sendCommand(
    isClub ? { op: "peek_club", club: code } : { op: "peek", table: code, with_host: true },
  );
  return {
    previewLoaded: Promise.race([preview.catch(() => {}), sleep(PREVIEW_MILLISECONDS)]),
    done: isClub ? showClubInvitation(code, preview) : showTableInvitation(code, preview),
  };
}

function renderForm() {
  page.replaceChildren(byId("landing").content.cloneNode(true));
  page.className = "landing";
  page.removeAttribute("role");
  for (const element of page.querySelectorAll("[data-text]")) {
    element.textContent = t(element.dataset.text);
  }
  byId("sign-in").textContent = t("landing.sign_in");
  byId("colors").ariaLabel = t("landing.color");
  for (const [value, shade] of Object.entries(BUILD.colors)) {
    const swatch = createElement("input", { type: "radio", name: "color", value });
    swatch.ariaLabel = t(`color.${value}`);
    byId("colors").appendChild(swatch).style.backgroundColor = shade;
  }
}

async function showWelcome() {
  byId("details").textContent = t("home.tagline");
  byId("enter").textContent = t("landing.enter");
  showGames();
  await waitForForm(async () => "landing.welcome");
}

async function showTableInvitation(table, preview) {
  byId("headline").textContent = t("invitation.title");
  byId("details").textContent = t("app.loading");
  byId("enter").textContent = t("invitation.join");
  byId("watch").hidden = false;
  preview.then(showTablePreview, showPreviewError);
  await waitForForm(async ({ name, color }, isWatching) => {
    const command = isWatching ? { op: "spectate" } : { op: "join", color, arriving: true };
    await sendCommand({ ...command, table, name });
    preview.catch(() => sendCommand({ op: "peek", table })).then(showLessons, () => {});
    return isWatching ? "landing.welcome" : "landing.seated";
  });
}

async function showClubInvitation(club, preview) {
  byId("headline").textContent = t("club.invitation.title");
  byId("details").textContent = t("app.loading");
  byId("enter").textContent = t("club.invitation.join");
  preview.then(({ title, names }) => {
    byId("details").textContent = `${title}\n${t("club.invitation.with", { names: names.join(", ") })}`;
  }, showPreviewError);
  await waitForForm(async ({ name, color }) => {
    await sendCommand({ op: "join_club", club, name, color });
    showGames();
    return "landing.welcome";
  });
}

function showTablePreview({ game, title, status, names, host }) {
  if (!byId("progress").hidden) return; // The visitor has already finished with the form.
  const hasSeats = status === "lobby" || (status === "playing" && BUILD.games[game]?.staysOpen);
  const gameName = t(`${game}.title`) ?? game;
  const invitation = host ? t("landing.invited", { host, game: gameName }) : t("invitation.title");
  const headlineNamesGame = hasSeats && host;
  const subtitle = (headlineNamesGame ? [title] : [title, gameName]).filter(Boolean).join(" · ");
  const players = t("invitation.with", { names: names.join(", ") });
  byId("headline").textContent = hasSeats ? invitation : t(`invitation.${status}`);
  byId("details").textContent = `${subtitle}\n${players}`.trim();
  if (!hasSeats) {
    byId("enter").remove();
    byId("watch").className = "primary";
  }
}

function showPreviewError(code) {
  byId("details").textContent = refusalText(code);
  if (!code.endsWith("_not_found")) return;
  byId("headline").textContent = "";
  page.querySelector("form").hidden = true;
  byId("skip").textContent = t("action.home");
  byId("skip").onclick = () => location.assign("/");
}

function showGames() {
  for (const game of Object.keys(BUILD.games)) {
    addPicture(game, createElement("b", { textContent: t(`${game}.title`) }), t(`${game}.pitch`));
  }
}

function showLessons({ game }) {
  for (const key of BUILD.games[game]?.lessons ?? []) addPicture(key, t(key));
}

function addPicture(name, ...caption) {
  const item = byId("pictures").appendChild(createElement("li", { className: "panel" }));
  const src = `/${BUILD.app}/pictures/${name}.svg`;
  item.append(createElement("img", { src, alt: "", loading: "lazy" }), createElement("p"));
  item.lastChild.append(...caption);
}

function refusalText(code) {
  if (code === NO_STORAGE) return t("landing.no_storage");
  return t(`refusal.${code}`) ?? t("refusal.internal");
}

// Resolves when the visitor skips the form, or when `submit` succeeds. `submit` returns the key
// of a greeting, or throws the code of a refusal.
function waitForForm(submit) {
  const form = page.querySelector("form");
  return new Promise((resolve) => {
    function finish(headline) {
      for (const element of [form, byId("skip"), byId("details")]) element.hidden = true;
      byId("progress").hidden = false;
      byId("headline").textContent = headline;
      byId("headline").focus();
      page.scrollTo(0, 0);
      resolve();
    }
    byId("skip").onclick = () => finish("");
    byId("sign-in").onclick = () => {
      const query = new URLSearchParams({ then: location.pathname });
      history.replaceState(null, "", `/account?${query}`);
      finish("");
    };
    canStore().then((isUsable) => {
      if (!isUsable) byId("problem").textContent = refusalText(NO_STORAGE);
    });
    form.onsubmit = async (event) => {
      event.preventDefault();
      const name = form.nickname.value.trim();
      const color = form.color.value || undefined;
      byId("problem").textContent = name ? t("status.sending") : t("refusal.name_empty");
      if (!name) return form.nickname.focus();
      setButtonsDisabled(true);
      try {
        // Without storage the app would start as another guest, and nobody would fill this seat.
        if (!(await canStore())) throw NO_STORAGE;
        const greeting = await submit({ name, color }, event.submitter?.id === "watch");
        updateProfile({ name, color });
        finish(t(greeting, { name }));
      } catch (code) {
        byId("problem").textContent = refusalText(code);
      }
      setButtonsDisabled(false);
    };
  });
}

function setButtonsDisabled(disabled) {
  for (const button of page.querySelectorAll("button")) button.disabled = disabled;
}

// Returns whether the app will find what this page stores. Auth keeps its user in IndexedDB, and
// silently falls back to memory.
async function canStore() {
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
