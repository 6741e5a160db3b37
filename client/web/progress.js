// How far the app has loaded, and the way out if it fails or stalls.

import { t } from "./words.js";

const STALLED_MILLISECONDS = 20_000;
// Of the whole wait, on a phone's connection.
const SHARES = { pythonBytes: 50, flutterBytes: 30, python: 15, flutter: 4 };
const banner = document.getElementById("banner");
const done = {};
let watchdog;
let hasFailed = false;

export function advance(part, fraction = 1) {
  done[part] = Math.max(done[part] ?? 0, Math.min(1, fraction));
  const percent = Math.floor(
    Object.keys(done).reduce((sum, each) => sum + SHARES[each] * done[each], 0),
  );
  const bar = document.querySelector("#loading progress");
  if (!bar || hasFailed) return;
  Object.assign(bar, { max: 100, value: percent });
  bar.ariaLabel = bar.nextElementSibling.textContent = t("door.loading", { percent });
  calm();
  const awaitsTheVisitor = done.python && done.flutterBytes === 1 && !("flutter" in done);
  if (!awaitsTheVisitor) watchdog = setTimeout(offerRetry, STALLED_MILLISECONDS, "door.slow");
}

export function calm() {
  clearTimeout(watchdog);
  banner.hidden = true;
}

export function fail(error, why) {
  console.error(error);
  hasFailed = true;
  clearTimeout(watchdog);
  offerRetry(why ?? (document.getElementById("loading") ? "door.failed" : "app.crashed"));
}

function offerRetry(why) {
  const retry = Object.assign(document.createElement("button"), { textContent: t("action.retry") });
  retry.onclick = () => location.reload();
  banner.replaceChildren(t(why), retry);
  banner.hidden = false;
}
