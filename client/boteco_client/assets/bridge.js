// What the page does for the Python client, on the static site and under `boteco play` alike.

{
  // Flet gives Python no way to call the page's scripts. So it sends an address that begins with
  // `boteco:`, or has a button open one, and that is turned into an event of its name.
  function announce(address) {
    const { pathname, searchParams } = new URL(address);
    dispatchEvent(new CustomEvent(`boteco:${pathname}`, { detail: Object.fromEntries(searchParams) }));
  }
  const open = window.open.bind(window);
  window.open = (url, ...how) => (url.startsWith("boteco:") ? announce(url) : open(url, ...how));
  // Says whether a packet was one. They come on a data channel, for which Flutter has no use here.
  const [DATA_CHANNEL, HEADER_BYTES] = [1, 5];
  window.takeNews = (packet) => {
    if (packet[0] === DATA_CHANNEL) announce(new TextDecoder().decode(packet.subarray(HEADER_BYTES)));
    return packet[0] === DATA_CHANNEL;
  };
  const on = (news, act) => addEventListener(`boteco:${news}`, ({ detail }) => act(detail));

  // One context, woken inside a tap as iOS demands. It mixes with music and obeys the mute switch.
  let audio;
  const sounds = {};
  const decoded = async (name) =>
    audio.decodeAudioData(await (await fetch(`/sounds/${name}.wav`)).arrayBuffer());
  for (const gesture of ["pointerup", "touchend", "keydown"]) {
    addEventListener(gesture, () => (audio ??= new AudioContext()).resume(), true);
  }
  on("cue", async ({ sound: name }) => {
    if (!name || audio?.state !== "running") return;
    const buffer = (sounds[name] ??= await decoded(name));
    const source = new AudioBufferSourceNode(audio, { buffer });
    source.connect(audio.destination);
    source.start();
  });

  const make = (tag, fields) => Object.assign(document.createElement(tag), fields);
  const linkTo = (file, text) => make("a", { href: URL.createObjectURL(file), download: file.name, text });
  function ask(...parts) {
    const sheet = document.body.appendChild(make("dialog", { onclick: () => sheet.close() }));
    sheet.append(...parts);
    sheet.onclose = () => sheet.remove();
    sheet.showModal();
  }
  const fileOf = ({ name, text }) =>
    new File([text], name, { type: name.endsWith(".csv") ? "text/csv" : "application/json" });
  on("save", (details) => linkTo(fileOf(details)).click());
  on("offer", (details) => ask(linkTo(fileOf(details), details.offer)));

  // Sharing has to begin inside a tap, and the picture was not ready inside the last one.
  on("picture", async ({ name, text, png, width, height, ...labels }) => {
    const [padded, cropped] = [make("img", { src: `data:image/png;base64,${png}` }), make("canvas", { width, height })];
    await padded.decode();
    cropped.getContext("2d").drawImage(padded, 0, 0);
    const files = [new File([await new Promise((done) => cropped.toBlob(done))], name, { type: "image/png" })];
    const button = (textContent, act) => make("button", { textContent, onclick: () => act?.().catch(() => {}) });
    const ways = [
      navigator.canShare?.({ files }) && button(labels.button, () => navigator.share({ files, text })),
      linkTo(files[0], labels.save),
      navigator.clipboard && button(labels.copy, () => navigator.clipboard.writeText(text)),
    ];
    const preview = make("img", { src: URL.createObjectURL(files[0]), alt: text });
    ask(preview, ...ways.filter(Boolean), button(labels.close));
  });

  // Or Safari deletes a guest's seats after a week without a visit.
  addEventListener("boteco:keep", () => navigator.storage?.persist?.(), { once: true });

  try {
    const abilities = {
      can_share: "share" in navigator,
      can_push: "PushManager" in window && "Notification" in window && "serviceWorker" in navigator,
      time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    };
    localStorage["flutter.boteco.abilities"] = JSON.stringify(JSON.stringify(abilities));
  } catch {} // With no storage the app says so itself.

  // Flutter never starts if a language's tag is invalid, as under the C locale.
  const isValid = (tag) => {
    try {
      return new Intl.Locale(tag);
    } catch {}
  };
  if (![navigator.language, ...navigator.languages].every(isValid)) {
    const languages = [...navigator.languages.filter(isValid), "en"];
    Object.defineProperty(navigator, "languages", { value: languages });
    Object.defineProperty(navigator, "language", { value: languages[0] });
  }

  // Flet asks a CDN for Rive, which Boteco does not use.
  const append = document.body.append.bind(document.body);
  document.body.append = (...nodes) => append(...nodes.filter((it) => !/rive_native/.test(it.src)));
}
