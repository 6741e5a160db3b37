// The landing page's connection to the function. It is a bundle of its own, so that the name
// field does not wait for the Firebase SDK.

import { initializeApp } from "firebase/app";

import { Account } from "./account.js";
import { createFunctionCaller } from "./project.js";

// Returns a function that posts a command. The SDK stores the guest under `appName`, where the
// app finds it later.
export function connectAsGuest(project, appName, fetchAppCheckToken) {
  const account = new Account(initializeApp(project.config, appName), project.isEmulated);
  const post = createFunctionCaller(project, account.authorization, () => fetchAppCheckToken(project));
  let signingIn;
  return async (command) => {
    signingIn ??= account.signIn();
    await signingIn.catch((error) => {
      signingIn = null;
      throw error;
    });
    return post(command);
  };
}
