// Flet gives Python no way to call the page's scripts. It can open an address, so one that begins
// with `boteco:` is turned into an event of that name.

{
  const open = window.open.bind(window);
  window.open = (url, ...how) =>
    url.startsWith("boteco:") ? void dispatchEvent(new Event(url)) : open(url, ...how);
}
