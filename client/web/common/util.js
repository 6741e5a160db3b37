export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export const nextEvent = (target, type) =>
  new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));

export const createElement = (tag, properties) =>
  Object.assign(document.createElement(tag), properties);

// Changes the address without loading the page again. Flutter hears of it as it does of Back.
export function navigate(address) {
  history.pushState(null, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}
