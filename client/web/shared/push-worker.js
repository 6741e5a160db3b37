// The service worker that shows push notifications. Its URL's query holds the translated strings.

const strings = new URLSearchParams(location.search);

async function findPageAtTable(table) {
  const pages = await clients.matchAll({ type: "window", includeUncontrolled: true });
  return pages.find(({ url }) => new URL(url).pathname.startsWith(`/t/${table}`));
}

async function showNotification({ reason, table, title, name }) {
  // Safari ends a subscription after three pushes that show nothing.
  const mayShowNothing = /Chrome|Firefox/.test(navigator.userAgent);
  if (mayShowNothing && (await findPageAtTable(table))?.visibilityState === "visible") return;
  await registration.showNotification(title || "Boteco", {
    body: strings.get(reason)?.replace("{name}", () => name),
    icon: "/icons/icon-192.png",
    tag: table,
    renotify: true,
    vibrate: [120, 60, 120],
  });
}

async function openTable(table) {
  const page = await findPageAtTable(table);
  await (page ? page.focus() : clients.openWindow(`/t/${encodeURIComponent(table)}`));
}

addEventListener("install", () => skipWaiting());
addEventListener("push", (event) => event.waitUntil(showNotification(event.data.json())));
addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openTable(event.notification.tag));
});
