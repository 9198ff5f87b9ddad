// What the browser remembers: settings, and the visitor's IWADs. docs/browser.md has the format.
// Where storage is refused or full, the page works on without it.
import type { Values } from '../library/types';

export interface Iwad {
  name: string;
  game: string;
  blob: Blob;
}

const PREFIX = 'cleave.';
const DATABASE = 'cleave';
const IWADS = 'iwads';

export function savedText(key: string): string {
  try {
    return localStorage.getItem(PREFIX + key) ?? '';
  } catch {
    return '';
  }
}

export function saveText(key: string, text: string): void {
  try {
    localStorage.setItem(PREFIX + key, text);
  } catch {
    // As above.
  }
}

export function savedOptions(key: string): Values {
  try {
    return { ...(JSON.parse(savedText(`options.${key}`)) as Values) };
  } catch {
    return {};
  }
}

export const saveOptions = (key: string, values: Values): void => saveText(`options.${key}`, JSON.stringify(values));

async function inStore<Value>(mode: IDBTransactionMode, work: (store: IDBObjectStore) => IDBRequest<Value>) {
  const database = await new Promise<IDBDatabase>((resolve, reject) => {
    const opening = indexedDB.open(DATABASE, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(IWADS, { keyPath: 'game' });
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(new Error('no storage'));
  });
  return new Promise<Value>((resolve, reject) => {
    const transaction = database.transaction(IWADS, mode);
    const request = work(transaction.objectStore(IWADS));
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(new Error('no storage'));
  }).finally(() => database.close());
}

/** One for each game. */
export const savedIwads = (): Promise<Iwad[]> =>
  inStore('readonly', (store) => store.getAll() as IDBRequest<Iwad[]>).catch(() => []);

export const saveIwad = (iwad: Iwad): Promise<unknown> =>
  inStore('readwrite', (store) => store.put(iwad)).catch(() => undefined);

/** Other pages of the same host keep what they have stored. */
export async function forgetAll(): Promise<void> {
  await inStore('readwrite', (store) => store.clear());
  for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) localStorage.removeItem(key);
}
