// The progress bar, and the offer to try again if loading fails or stalls.

import { createElement } from "../common/util.js";
import { t } from "./strings.js";

const STALLED_MILLISECONDS = 20_000;
// Each step's share of the whole wait on a phone's connection, in percent.
const WEIGHTS = { pythonBytes: 50, flutterBytes: 30, python: 15, flutter: 4 };
const banner = document.getElementById("banner");
const fractions = {};
let stallTimer;
let hasFailed = false;

export function showProgress(step, fraction) {
  fractions[step] = Math.max(fractions[step] ?? 0, Math.min(1, fraction));
  const percent = Math.floor(
    Object.keys(fractions).reduce((sum, each) => sum + WEIGHTS[each] * fractions[each], 0),
  );
  const bar = document.querySelector("#loading progress");
  if (!bar || hasFailed) return;
  Object.assign(bar, { max: 100, value: percent });
  bar.ariaLabel = bar.nextElementSibling.textContent = t("landing.loading", { percent });
  clearStallWarning();
  const awaitsVisitor = fractions.python && fractions.flutterBytes === 1 && !("flutter" in fractions);
  if (!awaitsVisitor) stallTimer = setTimeout(offerRetry, STALLED_MILLISECONDS, "landing.slow");
}

export function clearStallWarning() {
  clearTimeout(stallTimer);
  banner.hidden = true;
}

export function showFailure(error, messageKey) {
  console.error(error);
  hasFailed = true;
  clearTimeout(stallTimer);
  offerRetry(messageKey ?? (document.getElementById("loading") ? "landing.failed" : "app.crashed"));
}

function offerRetry(messageKey) {
  const retry = createElement("button", { textContent: t("action.retry") });
  retry.onclick = () => location.reload();
  banner.replaceChildren(t(messageKey), retry);
  banner.hidden = false;
}
