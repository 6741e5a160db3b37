// What the page does for the Python client, on the hosted site and under `boteco play` alike.

import { patchInvalidLanguages, patchRiveDownload, patchWindowOpen } from "../patches/flutter.js";
import { patchHistory } from "../patches/history.js";
import { setUpSounds, setUpTurnAlerts } from "./alerts.js";
import { setUpFiles } from "./files.js";
import { setUpPush } from "./push.js";
import { onPythonEvent } from "./python-events.js";
import { describeRegion } from "./region.js";
import { useStorage } from "./storage.js";
import { browserKind, setUpTransfer } from "./transfer.js";
import { setUpWakeLock } from "./wake-lock.js";

export function setUpPage() {
  patchHistory();
  patchInvalidLanguages();
  patchRiveDownload();
  patchWindowOpen();
  setUpFiles();
  setUpPush();
  setUpSounds();
  setUpTransfer();
  setUpTurnAlerts();
  setUpWakeLock();
  storeAbilities();
  // Without this, Safari deletes a guest's seats after a week with no visit.
  onPythonEvent("keep", () => navigator.storage?.persist?.(), { once: true });
  // WebKit restores a page from its history cache with Flutter unable to paint.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}

// Python cannot ask the page what the browser supports, so it reads the answers from storage.
function storeAbilities() {
  const abilities = {
    can_share: "share" in navigator,
    can_push: "PushManager" in window && "Notification" in window && "serviceWorker" in navigator,
    browser_kind: browserKind(),
    ...describeRegion(),
  };
  useStorage({ key: "boteco.abilities", value: JSON.stringify(abilities) });
}
