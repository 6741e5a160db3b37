// Under `boteco play`, Python paints over a WebSocket. When that is cut or silent Python can
// paint nothing, so the page itself tells the player.

import { patchWebSocket } from "../patches/websocket.js";
import { onPythonEvent } from "../common/python-events.js";

const MILLISECONDS = { beforeProbe: 500, probeTimeout: 1000, idle: 5000, beforeReconnect: 1000 };
const LOST_TAP_KEY = "boteco.unanswered_tap";

// The `cover` hides the app until Python has painted it, and the `banner` shows the status.
export function monitorConnection({ banner, cover, showStatus, showNote }) {
  const tabStorage = sessionStorageOrMemory();
  let socket;
  let probeTimer;
  let receivedAt = 0;
  let actedAt = 0;
  let isAwaitingReply = false;
  let hasOtherTabWritten = false;
  let mustReload = false;

  function onCreate(created) {
    // Flutter reads storage once, and the server tells it what other tabs have written since. A
    // restarted server cannot, so this tab would restore old decks, or a user who has signed out.
    mustReload = Boolean(socket) && hasOtherTabWritten;
    socket = created;
    actedAt = performance.now(); // Flet's first message expects a reply, as a tap does.
    created.addEventListener("message", onMessage);
    created.addEventListener("close", () => socket === created && onClose());
  }

  function beforeSend() {
    if (mustReload) {
      location.reload();
      return false;
    }
    // A message that the player did not cause is Flet's reply to Python, and expects none itself.
    if (!isAwaitingReply && actedAt >= receivedAt) {
      isAwaitingReply = true;
      scheduleProbe(MILLISECONDS.beforeProbe);
    }
    return true;
  }

  function onMessage() {
    receivedAt = performance.now();
    isAwaitingReply = false;
    if (!banner.hidden) {
      showStatus(null);
      if (cover.hidden) delete tabStorage[LOST_TAP_KEY];
    }
    scheduleProbe(MILLISECONDS.idle);
  }

  function onClose() {
    rememberLostTap();
    showStatus("status.offline");
    cover.hidden = false;
  }

  function onPainted() {
    cover.hidden = true;
    if (!tabStorage[LOST_TAP_KEY]) return;
    delete tabStorage[LOST_TAP_KEY];
    showNote("status.not_sent_again");
  }

  // A tap that never reached Python is lost with its socket, so it can only be reported.
  function rememberLostTap() {
    if (isAwaitingReply && cover.hidden) tabStorage[LOST_TAP_KEY] = "yes";
  }

  function scheduleProbe(delay) {
    clearTimeout(probeTimer);
    probeTimer = setTimeout(probe, delay);
  }

  // Not every message has a reply, so silence alone does not show that the connection is down.
  async function probe() {
    const startedAt = performance.now();
    const isSilent = () => receivedAt < startedAt && socket.readyState === WebSocket.OPEN;
    const signal = AbortSignal.timeout(MILLISECONDS.probeTimeout);
    const isReachable = await fetch("/alive", { signal }).then(Boolean, () => false);
    if (!isSilent()) return;
    if (!isReachable) {
      rememberLostTap();
      showStatus(isAwaitingReply ? "status.sending" : "status.offline");
    } else if (banner.hidden) {
      isAwaitingReply = false;
    } else {
      // The server is back but the socket is dead. Flet opens another once it is closed.
      setTimeout(() => isSilent() && socket.close(), MILLISECONDS.beforeReconnect);
    }
    scheduleProbe(isReachable ? MILLISECONDS.idle : MILLISECONDS.beforeProbe);
  }

  patchWebSocket({ onCreate, beforeSend });
  onPythonEvent("painted", onPainted);
  addEventListener("storage", () => (hasOtherTabWritten = true));
  for (const gesture of ["pointerdown", "pointerup", "click", "keydown"]) {
    addEventListener(gesture, () => (actedAt = performance.now()), true);
  }
}

function sessionStorageOrMemory() {
  try {
    return sessionStorage;
  } catch {
    return {}; // Storage is blocked, so a lost tap is remembered only until a reload.
  }
}
