// Keeps one whole release for play offline. The build writes `RELEASE` above this.
//
// A file under `files/` never changes: its path holds a digest. So releases cannot mix, and an
// update fetches only what it lacks. The manifest and the icons keep their paths, and come again.

/* global RELEASE */

const site = self.registration.scope;
const addressOf = (path) => new URL(path, site).href;
const openCache = () => caches.open(`yams ${site}`);

async function fetchRelease() {
  const cache = await openCache();
  const kept = new Set((await cache.keys()).map((request) => request.url));
  const fixed = RELEASE.files.filter((path) => path.startsWith("files/"));
  const others = RELEASE.files.filter((path) => !fixed.includes(path));
  await cache.addAll([
    ...fixed.map(addressOf).filter((address) => !kept.has(address)),
    ...others.map((path) => new Request(addressOf(path), { cache: "no-cache" })),
  ]);
}

async function dropOtherReleases() {
  const cache = await openCache();
  const own = new Set([...RELEASE.files, ...RELEASE.tables].map(addressOf));
  for (const request of await cache.keys()) if (!own.has(request.url)) await cache.delete(request);
  await self.clients.claim();
}

async function takeOverIfAlone(asker) {
  const tabs = await self.clients.matchAll({ includeUncontrolled: true });
  if (tabs.some((tab) => tab.id !== asker.id && tab.url.startsWith(site))) asker.postMessage("no");
  else await self.skipWaiting();
}

async function keptOrFetched(request) {
  return (await caches.match(request.url, { ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(fetchRelease()));
self.addEventListener("activate", (event) => event.waitUntil(dropOtherReleases()));
self.addEventListener("message", (event) => event.waitUntil(takeOverIfAlone(event.source)));
self.addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  if ([site, `${site}index.html`].includes(address)) {
    const headers = { "content-type": "text/html; charset=utf-8" };
    event.respondWith(new Response(RELEASE.page, { headers }));
  } else if (address.startsWith(site)) {
    event.respondWith(keptOrFetched(event.request));
  }
});
