// The only module that knows there is a server.

const PATIENCE_MS = 8000;
const RETRY_MS = 1000;
const PROXY_ERRORS = [502, 503, 504];

// This file is at `yams/files/<release>/board/hosts/`.
const FILES = new URL("../../", import.meta.url);
const ROUTES = new URL("../../", FILES);

export function serverHost(route = "play") {
  const catalogue = fetch(addressOf("catalogue.json")).then((response) => response.json());
  const post = (request, onOutage) => postTo(route, request, onOutage);
  return { post, addressOf, catalogue };
}

function addressOf(path) {
  return new URL(path, path.startsWith("mine/") ? ROUTES : FILES).href;
}

/** Send a request again until it is answered. Resolves to a view, or to `{error, status}`. */
async function postTo(route, request, onOutage) {
  for (;;) {
    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(), PATIENCE_MS);
    try {
      const response = await fetch(new URL(route, ROUTES), {
        method: "POST",
        headers: { "content-type": "application/json" },
        body: JSON.stringify(request),
        signal: abort.signal,
      });
      if (!PROXY_ERRORS.includes(response.status)) {
        const reply = await response.json();
        return response.ok ? reply : { ...reply, status: response.status };
      }
    } catch {
      // No answer, or half of one: the same as no connection.
    } finally {
      clearTimeout(timer);
    }
    onOutage();
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
