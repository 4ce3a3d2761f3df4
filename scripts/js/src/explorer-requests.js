// The explorer's requests, answered by workers in place of a server. This is not part of the package's API.
import { openChannel } from "./browser-channel.js";
import { Connection } from "./connection.js";
import { files } from "./files.js";

/** These need no search. They have a worker of their own, so that the board responds while the book is loading. */
const QUICK_REQUESTS = ["position", "paste"];

/** Both workers load the engine from here, so that it is downloaded once. */
async function downloadEngine() {
  const response = await fetch(files().engine);
  if (!response.ok) throw new Error(`cannot load the engine from ${response.url}: status ${response.status}`);
  return URL.createObjectURL(await response.blob());
}

const engine = downloadEngine();

async function connect() {
  const [start, connection] = [{ ...files(), engine: await engine }, new Connection(openChannel())];
  await connection.ask(start);
  return connection;
}

const [quick, searching] = [connect(), connect()];
/** The last search that was asked for. */
let latest = Promise.resolve();

/** @param {boolean} isLoading */
const tellOfBook = (isLoading) => dispatchEvent(new CustomEvent("book", { detail: { isLoading } }));

/**
 * @param {string} name
 * @param {object} fields
 * @param {AbortSignal} [signal] Stops its search.
 * @param {(replies: any[]) => void} [onProgress] Gets the replies before the last.
 * @returns {Promise<any>}
 */
export async function ask(name, fields, signal, onProgress) {
  /** @param {string} json */
  function report(json) {
    const reply = JSON.parse(json);
    if ("is_loading_book" in reply) tellOfBook(reply.is_loading_book);
    else if (!signal?.aborted) onProgress?.([reply]);
  }
  /** @param {Connection} connection */
  async function send(connection) {
    signal?.throwIfAborted();
    const stop = () => connection.stop();
    signal?.addEventListener("abort", stop);
    const json = await connection.ask({ kind: "request", text: JSON.stringify({ [name]: fields }) }, report).finally(() => {
      signal?.removeEventListener("abort", stop);
      if (!QUICK_REQUESTS.includes(name)) tellOfBook(false);
    });
    signal?.throwIfAborted();
    return JSON.parse(json);
  }
  if (QUICK_REQUESTS.includes(name)) return send(await quick);
  // A search waits here and not in the worker, so that one that is no longer wanted never starts.
  const reply = latest.then(async () => send(await searching));
  latest = reply.catch(() => {});
  return reply;
}

/**
 * Gives `take` each reply as it comes.
 * @param {string} name
 * @param {object} fields
 * @param {AbortSignal} signal
 * @param {(replies: any[]) => void} take
 */
export async function stream(name, fields, signal, take) {
  take([await ask(name, fields, signal, take)]);
}
