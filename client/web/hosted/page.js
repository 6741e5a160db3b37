// The hosted site's entry point. It shows the landing page, if any, and loads the app behind it.

import { chooseLanguage } from "../common/language.js";
import { onPythonEvent } from "../common/python-events.js";
import { setUpPage } from "../common/setup.js";
import { PROFILE_KEY, useStorage } from "../common/storage.js";
import { preconnect } from "./landing-connection.js";
import { greetKnownPlayer, greetNewcomer } from "./landing.js";
import { loadApp } from "./loader.js";
import { clearStallWarning, showFailure } from "./progress.js";
import { activateWaitingRelease, cacheForOffline, reloadIfOutdated, reloadWithNewestRelease } from "./releases.js";
import { knownUid } from "./returning.js";

async function start() {
  document.documentElement.lang = chooseLanguage(BUILD.strings);
  document.getElementById("stuck").remove();
  if (knownUid()) preconnect().catch(console.warn);
  // This comes first, because a new release takes over with a reload, which seats nobody.
  const known = greetKnownPlayer();
  await activateWaitingRelease(() => document.getElementById("loading"), known?.quiet);
  const { quiet, done } = known ?? greetNewcomer() ?? {};
  // Flet never starts in a browser that blocks storage.
  const { error } = useStorage({ key: PROFILE_KEY });
  if (error) {
    await done;
    return showFailure(error, "landing.no_storage");
  }
  await quiet;
  await loadApp(done);
}

function revealApp() {
  document.getElementById("loading").remove();
  clearStallWarning();
  cacheForOffline();
}

setUpPage();
onPythonEvent("painted", revealApp, { once: true });
onPythonEvent("outdated", reloadWithNewestRelease);
onPythonEvent("check_release", () => reloadIfOutdated().catch(console.warn));
start().catch(showFailure);
