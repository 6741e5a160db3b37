// The hosted site's entry point. It shows a newcomer the landing page, and loads the app behind it.

import { chooseLanguage } from "../shared/language.js";
import { onPythonEvent } from "../shared/python-events.js";
import { setUpPage } from "../shared/setup.js";
import { PROFILE_KEY, useStorage } from "../shared/storage.js";
import { showLandingPage } from "./landing.js";
import { loadApp } from "./loader.js";
import { clearStallWarning, showFailure } from "./progress.js";
import { activateWaitingRelease, cacheForOffline, reloadWithNewestRelease } from "./releases.js";

async function start() {
  document.documentElement.lang = chooseLanguage(BUILD.strings);
  document.getElementById("stuck").remove();
  await activateWaitingRelease(() => document.getElementById("loading"));
  const { previewLoaded, done } = showLandingPage();
  // Flet never starts in a browser that blocks storage.
  const { error } = useStorage({ key: PROFILE_KEY });
  if (error) {
    await done;
    return showFailure(error, "landing.no_storage");
  }
  await previewLoaded;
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
start().catch(showFailure);
