// The Firebase project that serves this site, and its one function.

// A cold function can take many seconds. Callers resend long before the first of these.
const TIMEOUT_MILLISECONDS = { command: 40_000, settings: 3000 };

async function loadProject(fetchFile) {
  const urls = ["/__/firebase/init.json", "/settings.json"];
  const files = urls.map(async (url) => (await fetchFile(url)).json());
  const [config, { region, recaptcha_site_key: siteKey }] = await Promise.all(files);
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

// It answers from the service worker's cache, so it is quick and works offline, but may be stale.
export const readProject = () => loadProject((url) => fetch(url));

// Updates `project` in place from the site itself, if that can be reached.
export async function refreshProject(project) {
  const options = { cache: "no-cache", signal: AbortSignal.timeout(TIMEOUT_MILLISECONDS.settings) };
  // The service worker has cached no address with a query.
  const current = await loadProject((url) => fetch(`${url}?current`, options)).catch(() => null);
  Object.assign(project, current);
}

// Returns a function that posts a command. It uses `fetch`, because the SDK's callable reports a
// lost connection and a fault in the server as the same error.
export function createFunctionCaller(project, getAuthorization, getAppCheckToken) {
  async function post(data, refreshToken = false) {
    const authorization = await getAuthorization(refreshToken);
    const headers = { "Content-Type": "application/json", Authorization: authorization };
    const appCheck = project.siteKey && (await getAppCheckToken().catch(() => null));
    if (appCheck?.token) headers["X-Firebase-AppCheck"] = appCheck.token;
    const request = { method: "POST", headers, body: JSON.stringify({ data }) };
    const signal = AbortSignal.timeout(TIMEOUT_MILLISECONDS.command);
    const response = await fetch(project.commandUrl, { ...request, signal });
    const body = await response.text();
    // A deleted account cannot refresh its token, and trying would hide why it was refused.
    const mayBeExpired = response.status === 401 && !body.includes('"account_deleted"');
    return mayBeExpired && !refreshToken ? post(data, true) : { status: response.status, body };
  }

  // A function that has moved to another region looks like a lost connection, as Google's 404 has
  // no CORS headers. One that has begun to enforce App Check answers a bare 401.
  return async function postWithCurrentSettings(data) {
    const settingsUsed = JSON.stringify(project);
    const attempt = post(data);
    const isAnswer = ({ status, body }) => status === 200 || body.includes('"details"');
    if (await attempt.then(isAnswer, () => false)) return attempt;
    await refreshProject(project);
    return JSON.stringify(project) === settingsUsed ? attempt : post(data);
  };
}
