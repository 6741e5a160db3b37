// The Firebase SDK erases its stored user when checking that user fails for any reason but the
// network, so one 503 from Auth would cost a guest every seat. This patch turns a failure that
// says nothing about the user into a network error.
// Tested against the real SDK by tests/auth-errors.test.js.

const AUTH_HOST = /(identitytoolkit|securetoken)\.googleapis\.com/;
const CHECKS_THE_USER = /accounts:lookup|\/token\?/;
const USER_IS_GONE = /TOKEN_EXPIRED|USER_DISABLED|USER_NOT_FOUND|INVALID_(ID|REFRESH)_TOKEN/;

// Returns an object that is kept up to date with what the SDK does not report:
// - `isServerBusy`: whether the last network error was really a failure of the server.
// - `signOutReason`: why Auth rejected the user. The SDK has one error for a deleted user and a
//   changed password, and reports none while it starts.
export function patchFetchForAuth() {
  const status = { isServerBusy: false, signOutReason: null };
  const originalFetch = fetch;
  globalThis.fetch = async (url, options) => {
    if (!AUTH_HOST.test(url)) return originalFetch(url, options);
    status.isServerBusy = false;
    const response = await originalFetch(url, options);
    if (response.ok) return response;
    if (CHECKS_THE_USER.test(url)) {
      const [reason] = USER_IS_GONE.exec(await response.clone().text()) ?? [];
      status.isServerBusy = !reason;
      // USER_NOT_FOUND is the most specific reason, so no later one replaces it.
      if (reason && status.signOutReason !== "USER_NOT_FOUND") status.signOutReason = reason;
    } else {
      status.isServerBusy = response.status === 429 || response.status >= 500;
    }
    if (status.isServerBusy) throw new TypeError(`Auth answered ${response.status}.`);
    return response;
  };
  return status;
}
