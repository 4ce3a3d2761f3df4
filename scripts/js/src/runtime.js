// Runs in a worker: the WebAssembly module, and the book once it is needed.

/**
 * @typedef {{ engine: string, book: string }} Start The addresses of the two files.
 * @typedef {{ line: string, signal: unknown }} Question
 * @typedef {{ json: string, hasQuit: boolean } | { error: string, isFatal: boolean }} Answer
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} input
 * @property {() => number} needs_book
 * @property {() => number} load_book
 * @property {() => number} answer
 * @property {() => number} reply
 * @property {() => number} reply_length
 */

/** A browser's signal takes about a millisecond to read. */
const POLLING_MS = 20;

/** @param {unknown} error */
const causeOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Returns the function that answers the worker's messages, of which the first is the `Start`.
 * @param {(address: string) => Promise<Uint8Array<ArrayBuffer>>} read
 * @param {(signal: any) => boolean} isRaised Whether a question's signal to stop has been raised.
 * @returns {(message: Start | Question) => Promise<Answer>}
 */
export function createRuntime(read, isRaised) {
  /** @type {Exports} */
  let module;
  let [book, polledAt, isStopped] = ["", 0, false];
  /** @type {unknown} */
  let signal;

  const host = {
    milliseconds: () => performance.now(),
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
    const line = new TextEncoder().encode(question.line);
    give(line);
    if (module.needs_book()) {
      try {
        await loadBook();
      } catch (error) {
        return { error: `cannot load the opening book from ${book}: ${causeOf(error)}`, isFatal: false };
      }
      give(line);
    }
    [signal, isStopped, polledAt] = [question.signal, false, performance.now()];
    const hasQuit = module.answer() !== 0;
    const reply = new Uint8Array(module.memory.buffer, module.reply() >>> 0, module.reply_length());
    return { json: new TextDecoder().decode(reply), hasQuit };
  }

  return async (message) => {
    try {
      if ("line" in message) return await answer(message);
      book = message.book;
      const { instance } = await WebAssembly.instantiate(await read(message.engine), { host });
      module = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));
      return { json: "", hasQuit: false };
    } catch (error) {
      const what = "line" in message ? "the engine has failed" : `cannot load the engine from ${message.engine}`;
      return { error: `${what}: ${causeOf(error)}`, isFatal: true };
    }
  };
}
