export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export const nextEvent = (target, type) =>
  new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));

export const createElement = (tag, properties) =>
  Object.assign(document.createElement(tag), properties);
