// The Firebase project that serves this site, and its one function.

// A cold function can take many seconds. Callers resend long before this.
const CALL_MILLISECONDS = 40_000;

const fetchJson = async (url) => (await fetch(url)).json();

export async function readProject() {
  const urls = ["/__/firebase/init.json", "/settings.json"];
  const [config, { region, recaptcha_site_key: siteKey }] = await Promise.all(urls.map(fetchJson));
  const isEmulated = config.projectId.startsWith("demo-");
  const commandUrl = isEmulated
    ? `http://127.0.0.1:5001/${config.projectId}/us-central1/command`
    : `https://${region}-${config.projectId}.cloudfunctions.net/command`;
  return { config, siteKey, isEmulated, commandUrl };
}

// Not the SDK's callable, which reports a lost connection and a server's fault alike.
export function caller({ commandUrl, siteKey }, getBearer, appCheckToken) {
  return async function send(data, isTokenInDoubt = false) {
    const bearer = await getBearer(isTokenInDoubt);
    const headers = { "Content-Type": "application/json", Authorization: bearer };
    const proof = siteKey && (await appCheckToken().catch(() => null));
    if (proof?.token) headers["X-Firebase-AppCheck"] = proof.token;
    const request = { method: "POST", headers, body: JSON.stringify({ data }) };
    const signal = AbortSignal.timeout(CALL_MILLISECONDS);
    const reply = await fetch(commandUrl, { ...request, signal });
    const body = await reply.text();
    // A deleted account has no fresh token to get, and trying would hide why it was refused.
    const mayBeStale = reply.status === 401 && !body.includes('"account_deleted"');
    return mayBeStale && !isTokenInDoubt ? send(data, true) : { status: reply.status, body };
  };
}
