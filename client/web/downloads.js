// Counts the bytes that this page or worker fetches from the site's hashed folders.

const EVERY_BYTES = 100_000;

export function countDownloads(tell) {
  let [total, told] = [0, 0];
  function write({ length }) {
    total += length;
    if (total - told > EVERY_BYTES) tell((told = total));
  }
  const plainFetch = fetch;
  globalThis.fetch = async (...request) => {
    const reply = await plainFetch(...request);
    // Whoever asked hears of a failure, and gets the reply itself, whose compiled code is cached.
    if (reply.url.includes("/hashed/")) {
      reply.clone().body.pipeTo(new WritableStream({ write })).catch(() => {});
    }
    return reply;
  };
}
