// The Firebase project that serves this site, and its one function.

// A cold function can take many seconds. Callers resend long before this.
const TIMEOUT_MILLISECONDS = 40_000;

const fetchJson = async (url) => (await fetch(url)).json();

export async function readProject() {
  const urls = ["/__/firebase/init.json", "/settings.json"];
  const [config, { region, recaptcha_site_key: siteKey }] = await Promise.all(urls.map(fetchJson));
  const isEmulated = config.projectId.startsWith("demo-");
  const commandUrl = isEmulated
    ? `http://127.0.0.1:5001/${config.projectId}/us-central1/command`
    : `https://${region}-${config.projectId}.cloudfunctions.net/command`;
  const authOrigins = isEmulated
    ? ["http://127.0.0.1:9099"]
    : ["https://securetoken.googleapis.com", "https://identitytoolkit.googleapis.com"];
  const firestoreOrigin = isEmulated ? "http://127.0.0.1:8080" : "https://firestore.googleapis.com";
  return { config, siteKey, isEmulated, commandUrl, authOrigins, firestoreOrigin };
}

// Returns a function that posts a command. It uses `fetch`, because the SDK's callable reports a
// lost connection and a fault in the server as the same error.
export function createFunctionCaller({ commandUrl, siteKey }, getAuthorization, getAppCheckToken) {
  return async function post(data, refreshToken = false) {
    const authorization = await getAuthorization(refreshToken);
    const headers = { "Content-Type": "application/json", Authorization: authorization };
    const appCheck = siteKey && (await getAppCheckToken().catch(() => null));
    if (appCheck?.token) headers["X-Firebase-AppCheck"] = appCheck.token;
    const request = { method: "POST", headers, body: JSON.stringify({ data }) };
    const signal = AbortSignal.timeout(TIMEOUT_MILLISECONDS);
    const response = await fetch(commandUrl, { ...request, signal });
    const body = await response.text();
    // A deleted account cannot refresh its token, and trying would hide why it was refused.
    const mayBeExpired = response.status === 401 && !body.includes('"account_deleted"');
    return mayBeExpired && !refreshToken ? post(data, true) : { status: response.status, body };
  };
}
