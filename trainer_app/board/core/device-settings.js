// Small settings of this device, which work even where the browser stores nothing.

/** What the browser refused to store holds until the page is closed. */
const unstored = new Map();

export function recall(key) {
  try {
    return unstored.has(key) ? unstored.get(key) : localStorage.getItem(key);
  } catch {
    return null;
  }
}

export function store(key, value) {
  try {
    if (value) localStorage.setItem(key, value);
    else localStorage.removeItem(key);
    unstored.delete(key);
  } catch {
    unstored.set(key, value);
  }
}
