// The landing page. It seats a newcomer, or a known player who taps a link, before the app is ready.

import { readProfile } from "../common/storage.js";
import { createElement, sleep } from "../common/util.js";
import { choicesAt, commandFor, parseLink, seatsWithoutAsking } from "./invitation.js";
import { connectAs, sendAsGuest } from "./landing-connection.js";
import * as form from "./landing-form.js";
import { knownUid, wasLinkTapped } from "./returning.js";
import { t } from "./strings.js";

// The app's start would slow a preview or an arrival down, so it waits up to this long.
const PREVIEW_MILLISECONDS = 1500;
// After this a known player is left to the app, which shows the same choices.
const GIVE_UP_MILLISECONDS = 3000;
const CHOICES = {
  join: { label: "invitation.join", greeting: "landing.seated" },
  deal_in: { label: "invitation.deal_in", greeting: "landing.asked_to_play" },
  next_game: { label: "invitation.next_game", greeting: "landing.in_line" },
  watch: { label: "invitation.watch", greeting: "landing.welcome" },
};
// Trying again would get the same refusal.
const DEAD_ENDS = ["banned", "removed_from_club", "suspended", "table_spent"];
const { byId } = form;

// Both of these return undefined, or two promises: `quiet` resolves when the page no longer needs
// the connection and processor to itself, and `done` when the visitor has finished with the page.

export function greetNewcomer() {
  const link = parseLink(location.pathname);
  if (readProfile().name?.trim() || !(link || location.pathname === "/")) return undefined;
  form.renderForm();
  if (!link) return { done: showWelcome() };
  const preview = peek(sendAsGuest, link);
  const show = link.isClub ? showClubInvitation : showTableInvitation;
  const done = show(sendAsGuest, link.code, preview);
  return { quiet: Promise.race([preview.catch(() => {}), sleep(PREVIEW_MILLISECONDS)]), done };
}

export function greetKnownPlayer() {
  const [link, uid] = [parseLink(location.pathname), knownUid()];
  if (!link || link.hasSheet || !uid || !wasLinkTapped()) return undefined;
  const asking = connectAs(uid).then(async (send) => ({ send, seen: await peek(send, link) }));
  // The app explains any failure, such as a wrong code or a lost connection.
  const answer = Promise.race([asking.catch(() => {}), sleep(GIVE_UP_MILLISECONDS)]);
  const done = answer.then((answered) => answered && followLink(link, answered));
  return { quiet: Promise.race([done, sleep(PREVIEW_MILLISECONDS)]), done };
}

function peek(send, { isClub, code }) {
  return send(
    isClub
      ? { op: "peek_club", club: code, with_table: true }
      : { op: "peek", table: code, with_host: true },
  );
}

async function followLink(link, { send, seen }) {
  if (link.isClub && !seen.is_member) {
    renderFormForKnownPlayer();
    return showClubInvitation(send, link.code, Promise.resolve(seen));
  }
  const table = link.isClub ? seen.table : { code: link.code, ...seen };
  if (!table || table.status === "finished") return;
  if (table.is_member) return goToTable(table.code);
  renderFormForKnownPlayer();
  const address = location.pathname;
  const done = showTableInvitation(send, table.code, Promise.resolve(table));
  if (!seatsWithoutAsking(table)) return done;
  byId("form").requestSubmit();
  if ((await done) === "join") offerToLeave(send, table.code, address);
}

function renderFormForKnownPlayer() {
  form.renderForm();
  byId("sign-in").hidden = byId("pictures").hidden = true;
}

// Flutter reads the address when it starts, which is after this page has finished.
function goToTable(code) {
  if (parseLink(location.pathname).isClub) history.replaceState(null, "", `/t/${code}`);
}

// The player may have wanted only the club's standings, so the seat is as easy to give back.
function offerToLeave(send, table, address) {
  const button = byId("leave");
  button.textContent = t("landing.leave");
  button.hidden = byId("details").hidden = false;
  button.onclick = async () => {
    button.disabled = true;
    try {
      await send({ op: "leave", table });
      history.replaceState(null, "", address);
      location.reload();
    } catch (code) {
      byId("details").textContent = form.refusalText(code);
      button.disabled = false;
    }
  };
}

async function showWelcome() {
  byId("details").textContent = t("home.tagline");
  form.showButtons(["enter", "landing.enter"]);
  showGames();
  await form.waitForForm(async () => "landing.welcome");
}

async function showTableInvitation(send, table, preview) {
  const peekAgain = () => peek(send, { code: table });
  byId("headline").textContent = t("invitation.title");
  byId("details").textContent = t("app.loading");
  showChoices(["join", "watch"]);
  preview.then(showTablePreview, showPreviewError);
  return form.waitForForm(async (typed, choice) => {
    const { color, avatar } = readProfile();
    try {
      await send({ ...commandFor(choice), table, color, avatar, ...typed });
    } catch (code) {
      if (code === "table_full" || code === "already_started") {
        peekAgain().then(showTablePreview, showPreviewError);
      }
      if (DEAD_ENDS.includes(code)) showDeadEnd(code);
      throw code;
    }
    goToTable(table);
    preview.catch(peekAgain).then(showLessons, () => {});
    return CHOICES[choice].greeting;
  });
}

async function showClubInvitation(send, club, preview) {
  byId("headline").textContent = t("club.invitation.title");
  byId("details").textContent = t("app.loading");
  form.showButtons(["join", "club.invitation.join"]);
  preview.then(({ title, names }) => {
    byId("details").textContent = `${title}\n${t("club.invitation.with", { names: names.join(", ") })}`;
  }, showPreviewError);
  await form.waitForForm(async (typed) => {
    const { color, avatar } = readProfile();
    await send({ op: "join_club", club, color, avatar, ...typed });
    showGames();
    return "landing.welcome";
  });
}

function showChoices(choices) {
  form.showButtons(...choices.map((choice) => [choice, CHOICES[choice].label]));
}

function showTablePreview(preview) {
  if (form.isFormFinished()) return;
  const { game, title, status, names, colors, host } = preview;
  const choices = choicesAt(preview, BUILD.games[game]?.maxPlayers);
  const hasSeats = choices.includes("join");
  const gameName = t(`${game}.title`) ?? game;
  const invitation = host ? t("landing.invited", { host, game: gameName }) : t("invitation.title");
  const noSeats = status === "lobby" ? t("invitation.full") : t(`invitation.${status}`);
  const headlineNamesGame = hasSeats && host;
  const subtitle = (headlineNamesGame ? [title] : [title, gameName]).filter(Boolean).join(" · ");
  const players = t("invitation.with", { names: names.join(", ") });
  byId("headline").textContent = hasSeats ? invitation : noSeats;
  byId("details").textContent = `${subtitle}\n${players}`.trim();
  form.hideColors(colors);
  showChoices(choices);
}

function showPreviewError(code) {
  if (form.isFormFinished()) return;
  byId("details").textContent = form.refusalText(code);
  if (!code.endsWith("_not_found")) return;
  showDeadEnd(code);
  byId("skip").textContent = t("action.home");
  byId("skip").onclick = () => location.assign("/");
}

function showDeadEnd(code) {
  byId("headline").textContent = "";
  byId("details").textContent = form.refusalText(code);
  byId("form").hidden = true;
}

function showGames() {
  for (const game of Object.keys(BUILD.games)) {
    const title = createElement("b", { textContent: t(`${game}.title`) });
    form.addPicture(game, title, t(`${game}.pitch`));
  }
}

function showLessons({ game }) {
  for (const key of BUILD.games[game]?.lessons ?? []) form.addPicture(key, t(key));
}
