// Leads a card's link, or the light page, to the pocket edition when no server answers at all.
//
// It is registered once for each of those two addresses, so that no other page is in its scope.
// It keeps nothing, and any reply of the server goes through, an error too.

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("fetch", (event) => {
  const { origin, pathname, searchParams } = new URL(event.request.url);
  if (event.request.mode !== "navigate" || origin + pathname !== self.registration.scope) return;
  const copy = new URL(`./#no-network=${searchParams.get("key") ?? ""}`, self.location.href);
  event.respondWith(fetch(event.request).catch(() => Response.redirect(copy.href)));
});
