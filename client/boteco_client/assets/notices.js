// The service worker that shows notices. Its own address holds the words, in the player's language.

const words = new URLSearchParams(location.search);

async function pageAt(table) {
  const pages = await clients.matchAll({ type: "window", includeUncontrolled: true });
  return pages.find(({ url }) => new URL(url).pathname.startsWith(`/t/${table}`));
}

async function show({ reason, table, title, name }) {
  // Safari ends a subscription after three pushes that show nothing.
  const mayKeepQuiet = /Chrome|Firefox/.test(navigator.userAgent);
  if (mayKeepQuiet && (await pageAt(table))?.visibilityState === "visible") return;
  await registration.showNotification(title || "Boteco", {
    body: words.get(reason)?.replace("{name}", () => name),
    icon: "/icons/icon-192.png",
    tag: table,
    renotify: true,
    vibrate: [120, 60, 120],
  });
}

async function open(table) {
  const page = await pageAt(table);
  await (page ? page.focus() : clients.openWindow(`/t/${encodeURIComponent(table)}`));
}

addEventListener("install", () => skipWaiting());
addEventListener("push", (event) => event.waitUntil(show(event.data.json())));
addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.tag));
});
