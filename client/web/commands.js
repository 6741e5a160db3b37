// Commands from the first page. A failure is the code of a refusal.

import { appCheckToken } from "./loader.js";
import { pause } from "./pause.js";
import { readProject } from "./project.js";
import { stored, useStorage } from "./storage.js";

const CREDENTIAL = "boteco.browser";
const MILLISECONDS = { toAnswer: 5000, toRest: 1000 };
const TRIES = 4;

const randomName = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(16);
let line;

async function connect() {
  const name = stored(CREDENTIAL) || randomName();
  useStorage({ key: CREDENTIAL, value: name });
  const [{ signedIn }, project] = await Promise.all([import(`/${BUILD.app}/guest.js`), readProject()]);
  return signedIn(project, name, appCheckToken);
}

// Never settles if there is no answer, so that it can race the next try.
async function answerTo(command, failed) {
  try {
    const { result, error } = JSON.parse((await (await (line ??= connect()))(command)).body);
    const code = error?.details?.code;
    if (result || (code && code !== "unavailable")) return { result, code };
  } catch {
    line?.catch(() => (line = null));
  }
  failed();
  return new Promise(() => {});
}

export async function send(fields) {
  const [command, tries] = [{ id: randomName(), ...fields }, []];
  while (tries.length < TRIES) {
    const failure = new Promise((failed) => tries.push(answerTo(command, failed)));
    const rested = failure.then(() => pause(MILLISECONDS.toRest));
    const answer = await Promise.race([...tries, rested, pause(MILLISECONDS.toAnswer)]);
    if (answer?.code) throw answer.code;
    if (answer) return answer.result;
  }
  throw "unavailable";
}
