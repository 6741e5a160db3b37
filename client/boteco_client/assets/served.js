// Under `boteco play` Python paints over a socket. When that is cut or silent it can paint
// nothing, so the page itself says so. WORDS comes from the server.

var flet = { multiView: false };
flet.flutterAppLoaded = new Promise((resolve) => (flet.flutterAppResolve = resolve));

{
  const MILLISECONDS = { beforeAsking: 500, toAnswer: 1000, idle: 5000, silent: 1000, toRead: 6000 };
  const UNANSWERED_TAP = "boteco.unanswered_tap";
  const banner = document.getElementById("banner");
  const cover = document.getElementById("loading");
  let socket, nextProbe;
  let [heardAt, actedAt] = [0, 0];
  let isUnanswered = false;

  // Flutter reads storage once, and the server tells it what other tabs have written since. A
  // restarted server cannot, so this tab would bring back old decks, or someone who has signed out.
  let isStale = false;
  addEventListener("storage", () => (isStale = true));

  function chosenLanguage() {
    try {
      return JSON.parse(JSON.parse(localStorage["flutter.boteco.profile"])).language;
    } catch {} // Nothing is stored, or storage is blocked.
  }

  function say(key, where = banner) {
    const spoken = [chosenLanguage(), ...navigator.languages].map((tag) => tag?.slice(0, 2));
    where.textContent = key && WORDS[spoken.find((each) => each in WORDS) ?? "en"][key];
    where.hidden = !key;
  }

  try {
    void localStorage;
  } catch {
    // Flet never starts in a browser that blocks storage.
    const why = cover.querySelector("p");
    Object.assign(why, { ariaHidden: null, style: "padding: 0 24px; text-align: center" });
    say("door.no_storage", why);
  }

  // A tap that never reached Python goes with its socket, so nothing can send it again.
  let tabStorage = {};
  try {
    tabStorage = sessionStorage;
  } catch {} // Storage is blocked, so the tap is remembered only until a reload.

  function noteUnansweredTap() {
    if (isUnanswered && cover.hidden) tabStorage[UNANSWERED_TAP] = "yes";
  }

  function reportUnansweredTap() {
    if (!tabStorage[UNANSWERED_TAP]) return;
    delete tabStorage[UNANSWERED_TAP];
    const note = Object.assign(document.createElement("div"), { id: "note", role: "alert" });
    say("status.not_sent_again", document.body.appendChild(note));
    setTimeout(() => note.remove(), MILLISECONDS.toRead);
  }

  function probeIn(wait) {
    clearTimeout(nextProbe);
    nextProbe = setTimeout(probe, wait);
  }

  // Not every message has an answer, so silence alone proves nothing.
  async function probe() {
    const askedAt = performance.now();
    const isQuiet = () => heardAt < askedAt && socket.readyState === WebSocket.OPEN;
    const signal = AbortSignal.timeout(MILLISECONDS.toAnswer);
    const answers = await fetch("/alive", { signal }).then(Boolean, () => false);
    if (!isQuiet()) return;
    if (!answers) noteUnansweredTap();
    if (!answers) say(isUnanswered ? "status.sending" : "status.offline");
    else if (banner.hidden) isUnanswered = false;
    else setTimeout(() => isQuiet() && socket.close(), MILLISECONDS.silent); // Flet opens another.
    probeIn(answers ? MILLISECONDS.idle : MILLISECONDS.beforeAsking);
  }

  function hear() {
    [heardAt, isUnanswered] = [performance.now(), false];
    if (!banner.hidden) {
      say(null);
      if (cover.hidden) delete tabStorage[UNANSWERED_TAP];
    }
    probeIn(MILLISECONDS.idle);
  }

  function lose() {
    noteUnansweredTap();
    say("status.offline");
    cover.hidden = false;
  }

  // Until Python paints, Flet shows a white page of its own.
  addEventListener("flutter-first-frame", (event) => event.stopImmediatePropagation());
  addEventListener("boteco:outdated", () => location.reload());
  addEventListener("boteco:painted", () => (cover.hidden = true));
  addEventListener("boteco:painted", reportUnansweredTap);
  for (const gesture of ["pointerdown", "pointerup", "click", "keydown"]) {
    addEventListener(gesture, () => (actedAt = performance.now()), true);
  }

  window.WebSocket = class extends WebSocket {
    constructor(...address) {
      super(...address);
      this.mustReload = Boolean(socket) && isStale;
      socket = this;
      actedAt = performance.now(); // Its greeting expects an answer, as a tap does.
      this.addEventListener("message", hear);
      this.addEventListener("message", (it) => takeNews(new Uint8Array(it.data)) && it.stopImmediatePropagation());
      this.addEventListener("close", () => socket === this && lose());
    }

    send(data) {
      if (this.mustReload) return location.reload();
      super.send(data);
      // What the player did not cause is Flet's reply to Python, and expects none itself.
      if (isUnanswered || actedAt < heardAt) return;
      isUnanswered = true;
      probeIn(MILLISECONDS.beforeAsking);
    }
  };
}
