"""A site whose store is full while the last request with `isFull` says so."""

import json

# Chromium grants a quota loosely, so the store is made to refuse at a known place: in mid-write.
FULL_ON_DEMAND = b"""
const put = IDBObjectStore.prototype.put;
let isFull = %s;
addEventListener("message", ({data}) => data.request?.includes("isFull") && ({isFull} = JSON.parse(data.request)));
IDBObjectStore.prototype.put = function (value, key) {
  if (isFull && key[0] === "yams.sqlite3" && key[1] > 0) throw new DOMException("", "QuotaExceededError");
  return put.call(this, value, key);
};"""


def fill_on_demand(host, is_full):
    worker = next(host.folder.glob("files/*/pocket/worker.js"))
    worker.write_bytes(FULL_ON_DEMAND % json.dumps(is_full).encode() + worker.read_bytes())
