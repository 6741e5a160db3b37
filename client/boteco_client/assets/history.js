// Flet can only push an address. Here, closing a sheet goes back to the entry that opened it, and
// a form is replaced by what it led to, so that the browser's Back never reopens either.

{
  const { pushState, replaceState } = History.prototype;
  const pathOf = (url) => new URL(url, location).pathname;
  const isAForm = (path) => /^\/(new|bots|device)\//.test(path);

  history.replaceState = (state, title, url) =>
    replaceState.call(history, { ...state, from: history.state?.from }, title, url);

  history.pushState = (state, title, url) => {
    const [here, to] = [location.pathname, pathOf(url)];
    if (to === history.state?.from) history.back();
    else if (to === here || (isAForm(here) && !isAForm(to))) history.replaceState(state, title, url);
    else pushState.call(history, { ...state, from: here }, title, url);
  };

  // WebKit brings a page back from its history cache with Flutter unable to paint.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}
