// The first page's own line to the function. It signs in as the user whom the app will then find.

import { initializeApp } from "firebase/app";

import { Account } from "./account.js";
import { caller } from "./project.js";

// Returns the function that sends a command.
export function signedIn(project, name, appCheckToken) {
  const account = new Account(initializeApp(project.config, name), project.isEmulated);
  const send = caller(project, account.bearer, () => appCheckToken(project));
  let signingIn;
  return async (command) => {
    signingIn ??= account.signIn();
    await signingIn.catch((error) => {
      signingIn = null;
      throw error;
    });
    return send(command);
  };
}
