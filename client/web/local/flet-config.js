// Flet's server writes its settings into the page as an inline script, which expects this object.
// A module would run too late for that, so this file is a classic script.

window.flet = { multiView: false };
window.flet.flutterAppLoaded = new Promise((resolve) => (window.flet.flutterAppResolve = resolve));
