// The first page: it takes a newcomer's name, and seats them, while the app is still on its way.

import { send } from "./commands.js";
import { canStore, profile, remember } from "./storage.js";
import { t } from "./words.js";

// The app's download would slow the invitation down, so it waits, but for no longer than this.
const HEAD_START_MILLISECONDS = 1500;
const NO_STORAGE = "no_storage";

const page = document.getElementById("loading");
const part = (id) => document.getElementById(id);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

// `entered` is when the visitor is done with it, and `settled` when the app may take the link.
export function openDoor() {
  const [, kind, code] = location.pathname.match(/^\/([tc])\/([a-z\d]+)/i) ?? [];
  const isANewcomer = !profile().name?.trim() && (code || location.pathname === "/");
  if (!isANewcomer || !part("door")) return {};
  draw();
  if (!code) return { entered: welcome() };
  const isAClub = kind === "c";
  const peeking = send(isAClub ? { op: "peek_club", club: code } : { op: "peek", table: code, with_host: true });
  const patience = new Promise((resolve) => setTimeout(resolve, HEAD_START_MILLISECONDS));
  const settled = Promise.race([peeking.catch(() => {}), patience]);
  return { settled, entered: (isAClub ? enrol : invite)(code, peeking) };
}

function draw() {
  page.replaceChildren(part("door").content.cloneNode(true));
  page.className = "door";
  page.removeAttribute("role");
  for (const each of page.querySelectorAll("[data-says]")) each.textContent = t(each.dataset.says);
  part("sign-in").textContent = t("door.sign_in");
  part("colors").ariaLabel = t("door.color");
  for (const [value, shade] of Object.entries(BUILD.colors)) {
    const swatch = make("input", { type: "radio", name: "color", value });
    swatch.ariaLabel = t(`color.${value}`);
    part("colors").appendChild(swatch).style.backgroundColor = shade;
  }
}

async function welcome() {
  part("details").textContent = t("home.tagline");
  part("enter").textContent = t("door.enter");
  addGames();
  await answered(async () => "door.welcome");
}

function addGames() {
  for (const game of Object.keys(BUILD.games)) {
    addPicture(game, make("b", { textContent: t(`${game}.title`) }), t(`${game}.pitch`));
  }
}

async function invite(table, peeking) {
  part("headline").textContent = t("invitation.title");
  part("details").textContent = t("app.loading");
  part("enter").textContent = t("invitation.join");
  part("watch").hidden = false;
  peeking.then(describe, explainAbsence);
  await answered(async ({ name, color }, isWatching) => {
    const command = isWatching ? { op: "spectate" } : { op: "join", color, arriving: true };
    await send({ ...command, table, name });
    peeking.catch(() => send({ op: "peek", table })).then(teach, () => {});
    return isWatching ? "door.welcome" : "door.seated";
  });
}

async function enrol(club, peeking) {
  part("headline").textContent = t("club.door.title");
  part("details").textContent = t("app.loading");
  part("enter").textContent = t("club.door.join");
  peeking.then(({ title, names }) => {
    part("details").textContent = `${title}\n${t("club.door.with", { names: names.join(", ") })}`;
  }, explainAbsence);
  await answered(async ({ name, color }) => {
    await send({ op: "join_club", club, name, color });
    addGames();
    return "door.welcome";
  });
}

function describe({ game, title, status, names, host }) {
  const hasSeats = status === "lobby" || (status === "playing" && BUILD.games[game]?.staysOpen);
  const gameName = t(`${game}.title`) ?? game;
  const invited = host ? t("door.invited", { host, game: gameName }) : t("invitation.title");
  const what = [title, !(hasSeats && host) && gameName].filter(Boolean).join(" · ");
  const who = t("invitation.with", { names: names.join(", ") });
  if (!part("progress").hidden) return;
  part("headline").textContent = hasSeats ? invited : t(`invitation.${status}`);
  part("details").textContent = `${what}\n${who}`.trim();
  if (!hasSeats) {
    part("enter").remove();
    part("watch").className = "primary";
  }
}

function explainAbsence(code) {
  part("details").textContent = refusal(code);
  if (!code.endsWith("_not_found")) return;
  part("headline").textContent = "";
  page.querySelector("form").hidden = true;
  part("skip").textContent = t("action.home");
  part("skip").onclick = () => location.assign("/");
}

function teach({ game }) {
  for (const key of BUILD.games[game]?.lessons ?? []) addPicture(key, t(key));
}

function addPicture(name, ...caption) {
  const item = part("pictures").appendChild(make("li", { className: "panel" }));
  const src = `/${BUILD.app}/pictures/${name}.svg`;
  item.append(make("img", { src, alt: "", loading: "lazy" }), make("p"));
  item.lastChild.append(...caption);
}

const refusal = (code) =>
  code === NO_STORAGE ? t("door.no_storage") : (t(`refusal.${code}`) ?? t("refusal.internal"));

// Resolves when the form has been filled in and `act` has gone through, or is passed by.
function answered(act) {
  const form = page.querySelector("form");
  const disable = (is) => page.querySelectorAll("button").forEach((each) => (each.disabled = is));
  return new Promise((resolve) => {
    const moveOn = (headline) => {
      form.hidden = part("skip").hidden = part("details").hidden = true;
      part("progress").hidden = false;
      part("headline").textContent = headline;
      part("headline").focus();
      page.scrollTo(0, 0);
      resolve();
    };
    part("skip").onclick = () => moveOn("");
    part("sign-in").onclick = () => {
      const query = new URLSearchParams({ then: location.pathname });
      history.replaceState(null, "", `/account?${query}`);
      moveOn("");
    };
    canStore().then((can) => can || (part("problem").textContent = refusal(NO_STORAGE)));
    form.onsubmit = async (event) => {
      event.preventDefault();
      const [name, color] = [form.nickname.value.trim(), form.color.value || undefined];
      part("problem").textContent = name ? t("status.sending") : t("refusal.name_empty");
      if (!name) return form.nickname.focus();
      disable(true);
      try {
        // Or the app would start as another guest, and this one's seat would wait for good.
        if (!(await canStore())) throw NO_STORAGE;
        const greeting = await act({ name, color }, event.submitter?.id === "watch");
        remember({ name, color });
        moveOn(t(greeting, { name }));
      } catch (code) {
        part("problem").textContent = refusal(code);
      }
      disable(false);
    };
  });
}
