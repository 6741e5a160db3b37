// From the worker, for what only the page can do. page.js answers.

export function askPage(question) {
  return new Promise((resolve, reject) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => (data.error ? reject(new Error(data.error)) : resolve(data));
    postMessage(question, [port2]);
  });
}
