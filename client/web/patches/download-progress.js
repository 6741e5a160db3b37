// Pyodide and Flutter fetch their own WebAssembly, and report no progress. On a slow connection
// the page would take a healthy download for a stalled one, and offer to start it again.
// Tested by test_the_progress_bar_follows_the_downloads_of_pyodide_and_flutter.

const REPORT_EVERY_BYTES = 100_000;

// Reports the running total of the bytes that this page or worker fetches from hashed folders.
export function patchFetchToCountBytes(report) {
  let total = 0;
  let reported = 0;

  function count(chunk) {
    total += chunk.length;
    if (total - reported <= REPORT_EVERY_BYTES) return;
    reported = total;
    report(total);
  }

  const originalFetch = fetch;
  globalThis.fetch = async (...request) => {
    const response = await originalFetch(...request);
    // The caller handles any failure. It gets the original response, because the browser caches
    // compiled code only for that.
    if (response.url.includes("/hashed/")) {
      response.clone().body.pipeTo(new WritableStream({ write: count })).catch(() => {});
    }
    return response;
  };
}
