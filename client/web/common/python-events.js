// Flet gives Python no way to call the page's scripts. So Python, or a button, opens a URL of the
// form `boteco:NAME?DETAILS`, and `patchWindowOpen` turns it into an event on the window.

export function dispatchPythonEvent(url) {
  const { pathname, searchParams } = new URL(url);
  const detail = Object.fromEntries(searchParams);
  dispatchEvent(new CustomEvent(`boteco:${pathname}`, { detail }));
}

export function onPythonEvent(name, handle, options) {
  addEventListener(`boteco:${name}`, ({ detail }) => handle(detail), options);
}

// A change of address is the only thing that Flet passes from the page to Python.
export function replyToPython(heard, fields) {
  const query = new URLSearchParams({ heard, ...fields });
  history.replaceState(null, "", `${location.pathname}?${query}`);
  dispatchEvent(new PopStateEvent("popstate"));
}
