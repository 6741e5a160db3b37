// Calling the player back: by the tab's title and icon, a buzz, and Web Push. See summons.py.

{
  const on = (news, act) => addEventListener(`boteco:${news}`, ({ detail }) => act(detail));

  const icon = document.querySelector("link[rel=icon]");
  const usual = { title: document.title, href: icon.href };
  let turn = {};
  function showTurn() {
    const isCalling = document.hidden && turn.title && location.pathname.includes(turn.table);
    document.title = isCalling ? turn.title : usual.title;
    icon.href = isCalling ? "/icons/your-turn.svg" : usual.href;
  }
  on("cue", (cue) => {
    if (cue.table) showTurn((turn = cue));
    if (cue.buzz) navigator.vibrate?.(120);
  });
  document.addEventListener("visibilitychange", showTurn);

  // Flet hears nothing from the page but a change of address.
  function answer(fields) {
    const query = new URLSearchParams({ heard: "push", ...fields });
    history.replaceState(null, "", `${location.pathname}?${query}`);
    dispatchEvent(new PopStateEvent("popstate"));
  }

  // A scope of its own, as the static site has another worker, which keeps it for offline.
  const scope = "/notices/";

  async function subscribe(key, words) {
    const script = `/notices.js?${new URLSearchParams(words)}`;
    const { active, installing, waiting, pushManager } = await navigator.serviceWorker.register(script, { scope });
    const worker = active ?? installing ?? waiting;
    while (!["activated", "redundant"].includes(worker.state)) {
      await new Promise((changed) => (worker.onstatechange = changed));
    }
    const fresh = () => pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
    // One that was made for another key is in the way.
    return fresh().catch(async (error) => {
      if (error.name !== "InvalidStateError") throw error;
      await unsubscribe();
      return fresh();
    });
  }

  async function unsubscribe() {
    const registration = await navigator.serviceWorker.getRegistration(scope);
    await (await registration?.pushManager.getSubscription())?.unsubscribe();
  }

  async function report(permission, { key, known, nonce, ...words }) {
    if ((await permission) !== "granted") return answer({ nonce, failure: "NotAllowedError" });
    try {
      const { endpoint, keys } = (await subscribe(key, words)).toJSON();
      if (endpoint !== known) answer({ nonce, endpoint, ...keys });
    } catch (error) {
      if (!known) answer({ nonce, failure: error.name });
    }
  }

  on("subscribe", (request) => report(Notification.requestPermission(), request));
  on("renew", (request) => report(window.Notification?.permission, request));
  on("unsubscribe", async () => {
    await unsubscribe();
    // Those still on show name a table, and would open it for whoever has the device next.
    const registration = await navigator.serviceWorker.getRegistration(scope);
    for (const notice of (await registration?.getNotifications()) ?? []) notice.close();
  });
}
