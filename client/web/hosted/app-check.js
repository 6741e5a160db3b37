// The page loads this only when functions/settings.toml names a reCAPTCHA key.

import { initializeApp } from "firebase/app";
import { getToken, initializeAppCheck, ReCaptchaEnterpriseProvider } from "firebase/app-check";

// The page's SDK caches the token until it really expires. The worker asks again after this long.
const ASK_AGAIN_MILLISECONDS = 60_000;
let appCheck;

export async function fetchToken({ config, siteKey }) {
  appCheck ??= initializeAppCheck(initializeApp(config), {
    provider: new ReCaptchaEnterpriseProvider(siteKey),
    isTokenAutoRefreshEnabled: true,
  });
  const { token } = await getToken(appCheck);
  return { token, expireTimeMillis: Date.now() + ASK_AGAIN_MILLISECONDS };
}
