// Flet can only push an address, so the browser's Back would reopen a closed sheet or a form that
// was already sent. With this patch, closing a sheet goes back to the entry that opened it, and a
// form's entry is replaced by the address that it led to.
// Tested by test_back_closes_a_sheet_and_never_reopens_one_or_a_form.

// Going back at once could cancel a download that the closing click has started.
const DOWNLOAD_MILLISECONDS = 300;

const isForm = (path) => /^\/(new|bots|device)\//.test(path);

export function patchHistory() {
  const pushState = history.pushState.bind(history);
  const replaceState = history.replaceState.bind(history);

  // Each entry's `from` is the path of the entry before it.
  history.replaceState = (state, title, url) =>
    replaceState({ ...state, from: history.state?.from }, title, url);

  history.pushState = (state, title, url) => {
    const from = location.pathname;
    const { pathname: to, search } = new URL(url, location);
    if (to === history.state?.from && !search) history.back();
    else if (to === from || (isForm(from) && !isForm(to))) history.replaceState(state, title, url);
    else pushState({ ...state, from }, title, url);
  };
}

// Gives an open dialog an entry of its own, so that Back closes it and does not leave its screen.
// That entry is the only kind whose `from` is its own path.
export function closeOnBack(dialog) {
  const close = () => dialog.close();
  const leaveEntry = () => history.state?.from === location.pathname && history.back();
  History.prototype.pushState.call(history, { ...history.state, from: location.pathname }, "");
  addEventListener("popstate", close);
  dialog.addEventListener("close", () => {
    removeEventListener("popstate", close);
    setTimeout(leaveEntry, DOWNLOAD_MILLISECONDS);
  });
}
