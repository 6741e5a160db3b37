// Lets the worker ask for what only the page can do. loader.js answers.

export function askPage(request) {
  return new Promise((resolve, reject) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => (data.error ? reject(new Error(data.error)) : resolve(data));
    postMessage(request, [port2]);
  });
}
