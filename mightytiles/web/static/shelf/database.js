// IndexedDB, as one table of keys. Where the browser keeps nothing, a table in memory stands in.

const TABLE = "shelf";

const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function connect() {
  try {
    const opening = indexedDB.open("mightytiles", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE);
    return await outcome(opening);
  } catch {
    return null;
  }
}

let connection = connect();
const memory = new Map();
const inMemory = {
  get: async (key) => memory.get(key),
  put: (key, value) => memory.set(key, value),
  remove: (key) => memory.delete(key),
  under: async (prefix) =>
    Object.fromEntries([...memory].filter(([key]) => key.startsWith(prefix)).map(([key, value]) => [key.slice(prefix.length), value])),
};

export const isLasting = async () => Boolean(await connection);

async function begin(mode) {
  try {
    return (await connection)?.transaction(TABLE, mode);
  } catch {
    // A phone may close the connection while the page is in the background.
    const again = await connect();
    if (!again) throw new Error("The browser has closed its store. Reload the page.");
    connection = Promise.resolve(again);
    return again.transaction(TABLE, mode);
  }
}

/** All of the work is done, or none. It may wait for the table, and for nothing else. */
export async function transact(mode, work) {
  const transaction = await begin(mode);
  if (!transaction) return work(inMemory);
  const store = transaction.objectStore(TABLE);
  const failure = new Promise((resolve) => {
    transaction.oncomplete = () => resolve(null);
    transaction.onabort = () => resolve(transaction.error ?? new Error("The browser gave up."));
  });
  const under = async (prefix) => {
    const range = IDBKeyRange.bound(prefix, `${prefix}\uffff`);
    const [keys, values] = await Promise.all([outcome(store.getAllKeys(range)), outcome(store.getAll(range))]);
    return Object.fromEntries(keys.map((key, n) => [key.slice(prefix.length), values[n]]));
  };
  let result;
  try {
    const get = (key) => outcome(store.get(key));
    result = await work({ get, under, put: (key, value) => store.put(value, key), remove: (key) => store.delete(key) });
  } catch (error) {
    if (!transaction.error) transaction.abort();
    throw error;
  }
  if (await failure) throw await failure;
  return result;
}
