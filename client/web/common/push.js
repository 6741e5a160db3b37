// Subscribing this browser to Web Push when Python asks, and answering push-worker.js.

import { onPythonEvent, replyToPython } from "./python-events.js";
import { navigate, nextEvent } from "./util.js";

// push-worker.js is served at this address, which browsers have stored with their subscriptions.
const WORKER_URL = "/notices.js";
// The scope is its own, because the hosted site's service worker has the root.
const SCOPE = "/notices/";

export function setUpPush() {
  onPythonEvent("subscribe", (request) => subscribeAndReply(Notification.requestPermission(), request));
  onPythonEvent("renew", (request) => subscribeAndReply(window.Notification?.permission, request));
  onPythonEvent("unsubscribe", async () => {
    await unsubscribe();
    // A notification names a table, and would open it for whoever uses the device next.
    await closeNotifications(() => true);
  });
  onPythonEvent("clear_notices", ({ table }) =>
    closeNotifications(({ data, tag }) => (data?.table ?? tag) === table),
  );
  if (navigator.serviceWorker) navigator.serviceWorker.onmessage = answerWorker;
}

function answerWorker({ data: { type, table }, ports }) {
  const address = `/t/${encodeURIComponent(table)}`;
  const isAtTable = location.pathname.toLowerCase().startsWith(address.toLowerCase());
  if (type === "is-at-table") ports[0].postMessage(isAtTable);
  if (type === "open-table" && !isAtTable) navigate(address);
}

// `known` is the endpoint that Python already has, if any.
async function subscribeAndReply(permission, { key, known, nonce, ...strings }) {
  if ((await permission) !== "granted") return replyToPython("push", { nonce, failure: "NotAllowedError" });
  try {
    const { endpoint, keys } = (await subscribe(key, strings)).toJSON();
    if (endpoint !== known) replyToPython("push", { nonce, endpoint, ...keys });
  } catch (error) {
    if (!known) replyToPython("push", { nonce, failure: error.name });
  }
}

async function subscribe(applicationServerKey, strings) {
  const url = `${WORKER_URL}?${new URLSearchParams(strings)}`;
  const registration = await navigator.serviceWorker.register(url, { scope: SCOPE });
  const worker = registration.active ?? registration.installing ?? registration.waiting;
  while (!["activated", "redundant"].includes(worker.state)) await nextEvent(worker, "statechange");
  const options = { userVisibleOnly: true, applicationServerKey };
  try {
    return await registration.pushManager.subscribe(options);
  } catch (error) {
    if (error.name !== "InvalidStateError") throw error;
    await unsubscribe(); // The existing subscription was made for another key.
    return registration.pushManager.subscribe(options);
  }
}

async function unsubscribe() {
  const registration = await navigator.serviceWorker.getRegistration(SCOPE);
  const subscription = await registration?.pushManager.getSubscription();
  await subscription?.unsubscribe();
}

async function closeNotifications(isOutdated) {
  const registration = await navigator.serviceWorker.getRegistration(SCOPE);
  const shown = (await registration?.getNotifications()) ?? [];
  for (const notification of shown.filter(isOutdated)) notification.close();
}
