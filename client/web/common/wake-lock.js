// Keeps the screen on for as long as Python asks.

import { onPythonEvent } from "./python-events.js";

export function setUpWakeLock() {
  let isWanted = false;
  let lock;
  let updating = Promise.resolve();

  async function update() {
    const isHeld = lock && !lock.released;
    if (isHeld && !isWanted) await lock.release();
    if (!isHeld && isWanted && !document.hidden) lock = await navigator.wakeLock.request("screen");
  }

  // One runs at a time, so that no lock is lost track of. A low battery is one cause of a refusal.
  const queueUpdate = () => (updating = updating.then(update).catch(() => {}));

  if (!navigator.wakeLock) return;
  onPythonEvent("wake_lock", ({ held }) => {
    isWanted = held === "yes";
    queueUpdate();
  });
  // A browser drops the lock whenever the page is hidden, and may grant it only after a tap.
  document.addEventListener("visibilitychange", queueUpdate);
  addEventListener("pointerup", queueUpdate, true);
}
