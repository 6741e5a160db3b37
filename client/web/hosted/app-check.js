// The page loads this only when functions/settings.toml names a reCAPTCHA key.

import { initializeApp } from "firebase/app";
import { getToken, initializeAppCheck, ReCaptchaEnterpriseProvider } from "firebase/app-check";

// The page's SDK caches the token until it really expires. The worker asks again after this long.
const ASK_AGAIN_MILLISECONDS = 60_000;
// The key and the app's id may change while the page is open, and an app can have only one provider.
const instances = {};

export async function fetchToken({ config, siteKey }) {
  const name = `${config.appId} ${siteKey}`;
  instances[name] ??= initializeAppCheck(initializeApp(config, name), {
    provider: new ReCaptchaEnterpriseProvider(siteKey),
    isTokenAutoRefreshEnabled: true,
  });
  const { token } = await getToken(instances[name]);
  return { token, expireTimeMillis: Date.now() + ASK_AGAIN_MILLISECONDS };
}
