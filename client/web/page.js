// The static site's start-up: the first page for a newcomer, and behind it the app.

import "../boteco_client/assets/bridge.js";
import "../boteco_client/assets/calls.js";
import "../boteco_client/assets/history.js";

import { openDoor } from "./door.js";
import { load } from "./loader.js";
import { calm, fail } from "./progress.js";
import { keepForOffline, reloadOnNewest, takeNewRelease } from "./releases.js";
import { useStorage } from "./storage.js";
import { language } from "./words.js";

async function start() {
  document.documentElement.lang = language;
  document.getElementById("stuck").remove();
  await takeNewRelease(() => document.getElementById("loading"));
  const { settled, entered } = openDoor();
  // Flet never starts in a browser that blocks storage.
  const { error } = useStorage({ key: "boteco.profile" });
  if (error) {
    await entered;
    return fail(error, "door.no_storage");
  }
  await settled;
  await load(entered);
}

function handOver() {
  document.getElementById("loading").remove();
  calm();
  keepForOffline();
}

addEventListener("boteco:painted", handOver, { once: true });
addEventListener("boteco:outdated", reloadOnNewest);
start().catch(fail);
