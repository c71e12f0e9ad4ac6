// The large files. Each is kept as it arrives, so the service worker does not fetch it again.

const download = fetch.bind(self);

async function openCache(site) {
  try {
    return await caches.open(`yams ${site}`);
  } catch {
    return null; // Plain HTTP, or a browser that keeps nothing: the game plays all the same.
  }
}

/** Resolves to `read` of the file's stream. A file that cannot be read is not kept. */
async function keptFile(site, path, read) {
  const [address, cache] = [new URL(path, site), await openCache(site)];
  const kept = await cache?.match(address);
  const response = kept ?? (await download(address));
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  const copy = !kept && response.clone();
  try {
    const content = await read(response.body);
    if (copy) await cache?.put(address, copy).catch(() => "The device is full.");
    return content;
  } catch (error) {
    await cache?.delete(address);
    throw error;
  }
}

const bytesOf = async (stream) => new Uint8Array(await new Response(stream).arrayBuffer());

export function fetchTable(site, path) {
  return keptFile(site, path, bytesOf);
}

/** Packs are compressed by the build, because many hosts compress nothing but text. */
export function fetchPack(site, path, onBytes) {
  const counter = new TransformStream({
    transform(chunk, next) {
      onBytes(chunk.length);
      next.enqueue(chunk);
    },
  });
  const unpack = (stream) =>
    stream.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return keptFile(site, path, (stream) => bytesOf(unpack(stream)));
}
