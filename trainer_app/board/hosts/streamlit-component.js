// The entry point of the Streamlit component.

import { startBoard } from "../core/start.js";
import { serverHost } from "./server.js";
import { takeOverPage } from "./streamlit-page.js";

// Streamlit mounts the component again after each reconnection. The board carries on.
const mounted = new Map();

export async function mount({ parentElement: root }) {
  if (mounted.has(root)) return;
  const listening = new AbortController();
  mounted.set(root, listening);
  let app = null;
  listening.signal.onabort = takeOverPage(root.host, () => app?.refresh());
  app = await startBoard(root, serverHost(), listening.signal);
}

export function unmount({ parentElement: root }) {
  if (root.isConnected) return;
  mounted.get(root)?.abort();
  mounted.delete(root);
}
