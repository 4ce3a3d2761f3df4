// Runs in a worker: the WebAssembly module, and the book once it is needed.

/**
 * @typedef {{ engine: string, book: string }} Start The addresses of the two files.
 * @typedef {{ kind: "line" | "request", text: string }} Input A line of the protocol, or a request of the explorer.
 * @typedef {Input & { signal: unknown }} Question
 * @typedef {{ json: string, hasQuit: boolean } | { error: string, isFatal: boolean } | { progress: string }} Answer
 *   Any `progress` comes first, and is JSON.
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} input
 * @property {() => number} load_book
 * @property {() => number} line_needs_book
 * @property {() => number} answer_line
 * @property {() => number} request_needs_book
 * @property {() => number} answer_request
 */

/** A browser's signal takes about a millisecond to read. */
const POLLING_MS = 20;

/** @param {unknown} error */
const causeOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Returns the function that answers the worker's messages, of which the first is the `Start`.
 * @param {(address: string) => Promise<Uint8Array<ArrayBuffer>>} read
 * @param {(signal: any) => boolean} isRaised Whether a question's signal to stop has been raised.
 * @param {(answer: Answer) => void} post
 * @returns {(message: Start | Question) => Promise<void>}
 */
export function createRuntime(read, isRaised, post) {
  /** @type {Exports} */
  let module;
  let [book, reply, polledAt, isStopped] = ["", "", 0, false];
  /** @type {unknown} */
  let signal;

  const host = {
    milliseconds: () => performance.now(),
    random: Math.random,
    /** @type {(address: number, length: number, isProgress: number) => void} */
    receive(address, length, isProgress) {
      reply = new TextDecoder().decode(new Uint8Array(module.memory.buffer, address >>> 0, length));
      if (isProgress) post({ progress: reply });
    },
    interrupted() {
      if (!isStopped && performance.now() >= polledAt + POLLING_MS) {
        [isStopped, polledAt] = [isRaised(signal), performance.now()];
      }
      return Number(isStopped);
    },
  };

  /** @param {Uint8Array} bytes */
  function give(bytes) {
    // The call may move the memory.
    const address = module.input(bytes.length) >>> 0;
    new Uint8Array(module.memory.buffer, address, bytes.length).set(bytes);
  }

  async function loadBook() {
    give(await read(book));
    if (!module.load_book()) throw new Error("that is not this version's book");
  }

  /**
   * @param {Question} question
   * @returns {Promise<Answer>}
   */
  async function answer(question) {
    const [bytes, isLine] = [new TextEncoder().encode(question.text), question.kind === "line"];
    give(bytes);
    if (isLine ? module.line_needs_book() : module.request_needs_book()) {
      post({ progress: '{"is_loading_book":true}' });
      try {
        await loadBook();
      } catch (error) {
        return { error: `cannot load the opening book from ${book}: ${causeOf(error)}`, isFatal: false };
      }
      post({ progress: '{"is_loading_book":false}' });
      give(bytes);
    }
    [signal, isStopped, polledAt] = [question.signal, false, performance.now()];
    const hasQuit = isLine && module.answer_line() !== 0;
    const isRefused = !isLine && module.answer_request() !== 0;
    return isRefused ? { error: reply, isFatal: false } : { json: reply, hasQuit };
  }

  /**
   * @param {Start} files
   * @returns {Promise<Answer>}
   */
  async function start(files) {
    book = files.book;
    const { instance } = await WebAssembly.instantiate(await read(files.engine), { host });
    module = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));
    return { json: "", hasQuit: false };
  }

  /** @param {Start | Question} message */
  async function handle(message) {
    try {
      post(await ("kind" in message ? answer(message) : start(message)));
    } catch (error) {
      const what = "kind" in message ? "the engine has failed" : `cannot load the engine from ${message.engine}`;
      post({ error: `${what}: ${causeOf(error)}`, isFatal: true });
    }
  }

  // A message may arrive while a file is loading.
  let latest = Promise.resolve();
  return (message) => (latest = latest.then(() => handle(message)));
}
