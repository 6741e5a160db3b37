// Sends the landing page's commands, and sends them again until one attempt is answered.

import { sleep } from "../common/util.js";

const MILLISECONDS = { afterSilence: 5000, afterFailure: 1000 };
const MAX_ATTEMPTS = 4;

export const randomId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(16);

// `connect` resolves to a function that posts one command. The returned function resolves to a
// command's result, or rejects with the code of its refusal.
export function createCommandSender(connect) {
  let connection;

  // Resolves to null if the command got no definite answer.
  async function attempt(command) {
    try {
      connection ??= connect();
      const post = await connection;
      const { result, error } = JSON.parse((await post(command)).body);
      const code = error?.details?.code;
      if (result || (code && code !== "unavailable")) return { result, code };
    } catch {
      connection?.catch(() => (connection = null));
    }
    return null;
  }

  return async function sendCommand(fields) {
    // Every attempt has the same id, so the service applies the command once.
    const command = { id: randomId(), ...fields };
    let resolveAnswer;
    const firstAnswer = new Promise((resolve) => (resolveAnswer = resolve));
    for (let count = 0; count < MAX_ATTEMPTS; count++) {
      // A slow attempt is not cancelled, so its answer still counts after the next has begun.
      const finished = attempt(command).then((answer) =>
        answer ? resolveAnswer(answer) : sleep(MILLISECONDS.afterFailure),
      );
      const answer = await Promise.race([firstAnswer, finished, sleep(MILLISECONDS.afterSilence)]);
      if (answer?.code) throw answer.code;
      if (answer) return answer.result;
    }
    throw "unavailable";
  };
}
