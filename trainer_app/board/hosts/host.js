// The board's only way to its host: the server, or Python in the same browser.

let host = null;

export function setHost(given) {
  host = given;
}

/** Resolves to a view, or to `{error, status}`. Calls `onOutage` while no answer comes. */
export function post(request, onOutage) {
  return host.post(request, onOutage);
}

/** The address of one of the files of `board_files.py`, such as `pictures/code/sun.svg`. */
export function addressOf(path) {
  return host.addressOf(path);
}
