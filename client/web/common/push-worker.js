// The service worker that shows push notifications. Its URL's query holds the translated strings.

// A page that the phone has frozen never answers.
const ANSWER_MILLISECONDS = 700;

const strings = new URLSearchParams(location.search);
const listPages = () => clients.matchAll({ type: "window", includeUncontrolled: true });

// A page's `url` is the address at which it loaded, so it is asked where it is now (push.js).
function isAtTable(page, table) {
  const { port1, port2 } = new MessageChannel();
  const answer = new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
    setTimeout(resolve, ANSWER_MILLISECONDS, false);
  });
  page.postMessage({ type: "is-at-table", table }, [port2]);
  return answer.finally(() => port1.close());
}

async function findPageAtTable(pages, table) {
  const answers = await Promise.all(pages.map((page) => isAtTable(page, table)));
  return pages[answers.indexOf(true)];
}

// Safari ignores a notification's tag, so the table is in its data too.
async function closeNotifications(table) {
  for (const notification of await registration.getNotifications()) {
    if (notification.data?.table === table) notification.close();
  }
}

async function showNotification({ reason, table, title, name }) {
  const visible = (await listPages()).filter((page) => page.visibilityState === "visible");
  const isLooking = Boolean(await findPageAtTable(visible, table));
  // Safari ends a subscription after three pushes that show nothing, so there it is closed at once.
  if (isLooking && /Chrome|Firefox/.test(navigator.userAgent)) return;
  await closeNotifications(table);
  await registration.showNotification(title || "Boteco", {
    body: strings.get(reason)?.replace("{name}", () => name),
    icon: "/icons/icon-192.png",
    tag: table,
    data: { table },
    ...(isLooking ? { silent: true } : { vibrate: [120, 60, 120] }),
  });
  if (isLooking) await closeNotifications(table);
}

// Pages are listed with the one that was last used first.
async function openTable(table) {
  const pages = await listPages();
  const page = pages.length > 1 ? ((await findPageAtTable(pages, table)) ?? pages[0]) : pages[0];
  if (!page) return clients.openWindow(`/t/${encodeURIComponent(table)}`);
  page.postMessage({ type: "open-table", table });
  return page.focus();
}

addEventListener("install", () => skipWaiting());
addEventListener("push", (event) => event.waitUntil(showNotification(event.data.json())));
addEventListener("notificationclick", (event) => {
  const { notification } = event;
  notification.close();
  event.waitUntil(openTable(notification.data?.table ?? notification.tag));
});
