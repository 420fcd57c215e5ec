// Keeps reviews in this browser alone, in IndexedDB. Nothing here reaches the server.

const STORE = "reviews";
const VERSION = 1;
let opened;

const settled = (request) =>
  new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));

async function use(mode, act) {
  opened ??= settled(Object.assign(indexedDB.open("sayso", VERSION), { onupgradeneeded: ({ target }) => target.result.createObjectStore(STORE) }));
  const transaction = (await opened).transaction(STORE, mode);
  const request = act(transaction.objectStore(STORE));
  await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: () => reject(transaction.error) }));
  return request.result;
}

export const load = (key) => use("readonly", (store) => store.get(key)).catch(() => undefined);
export const clear = () => use("readwrite", (store) => store.clear());

export async function save(key, value) {
  const failure = await use("readwrite", (store) => store.put(value, key)).then(() => false, () => true);
  document.getElementById("unkept").hidden = !failure;
}

// Two FNV hashes, of a film's opening or of all of a text. A page on plain HTTP has no SHA-256.
export async function digest(file) {
  let [one, other] = [0x811c9dc5, 0x01000193];
  for (const byte of new Uint8Array(await file.slice(0, 2 ** 24).arrayBuffer())) {
    one = Math.imul(one ^ byte, 0x01000193);
    other = Math.imul(other, 0x01000193) ^ byte;
  }
  return `${file.size} ${one} ${other}`;
}
