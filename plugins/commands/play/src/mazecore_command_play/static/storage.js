// Keeping the user's work: in the browser, in a link, and in files.

import { element } from "player/dom.js";

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function done(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * One record in IndexedDB, which unlike localStorage has room for a photograph.
 * Where a browser allows no storage, `saved` is undefined and `save` fails.
 * @param {string} key
 */
export async function openRecord(key) {
  const connect = async () => {
    const request = indexedDB.open("maze-playground");
    request.onupgradeneeded = () => request.result.createObjectStore("work");
    return done(request);
  };
  const database = connect();
  /** @param {IDBTransactionMode} mode */
  const table = async (mode) => (await database).transaction("work", mode).objectStore("work");
  const saved = await table("readonly")
    .then((work) => done(work.get(key)))
    .catch(() => undefined);
  const save = async (value) => {
    const work = await table("readwrite");
    const request = work.put(value, key);
    work.transaction.commit(); // at once, since a reload may be next
    await done(request);
  };
  return { saved, save };
}

/**
 * What `now` gave when this tab was last left. It is for what changes too often for the database.
 * @param {string} key @param {() => object} now
 */
export function lastMoment(key, now) {
  try {
    const storage = sessionStorage;
    addEventListener("pagehide", () => storage.setItem(key, JSON.stringify(now())));
    return JSON.parse(storage.getItem(key) ?? "null");
  } catch {
    return null; // the browser allows no storage
  }
}

/** @param {Blob} blob */
export async function toBase64(blob) {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  const pieces = [];
  for (let at = 0; at < bytes.length; at += 8192) {
    pieces.push(String.fromCharCode(...bytes.subarray(at, at + 8192)));
  }
  return btoa(pieces.join(""));
}

/** @param {string} text */
export function fromBase64(text) {
  return new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]);
}

/** A value as the part of a link after its #, which no server is sent. */
export async function toFragment(value) {
  const stream = new Blob([JSON.stringify(value)]).stream();
  const packed = await new Response(stream.pipeThrough(new CompressionStream("deflate"))).blob();
  return (await toBase64(packed)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} fragment */
export async function fromFragment(fragment) {
  const stream = fromBase64(fragment.replaceAll("-", "+").replaceAll("_", "/")).stream();
  return new Response(stream.pipeThrough(new DecompressionStream("deflate"))).json();
}

/** @param {Blob} blob @param {string} name */
export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
