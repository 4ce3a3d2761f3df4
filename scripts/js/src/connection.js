// Gives a worker its questions, and returns its replies, which come in the same order.
import { EngineError } from "./public.js";

/** @import { Answer, Input, Question, Start } from "./runtime.js" */

/**
 * A worker, as Node or a browser has it.
 * @typedef {object} Channel
 * @property {(message: Start | Question) => void} post
 * @property {(receive: (answer: Answer) => void) => void} listen
 * @property {() => Signal} signal
 * @property {() => void} end
 * @typedef {{ value: unknown, raise: () => void }} Signal The worker can read `value` while it searches.
 */

/**
 * @typedef {object} Waiting
 * @property {Signal} signal
 * @property {(json: string) => void} [onProgress]
 * @property {(json: string) => void} resolve
 * @property {(error: Error) => void} reject
 */

export class Connection {
  #channel;
  /** @type {Waiting[]} */
  #waiting = [];
  /** @type {string | undefined} */
  #closedBecause;

  /** @param {Channel} channel */
  constructor(channel) {
    this.#channel = channel;
    channel.listen((answer) => this.#receive(answer));
  }

  /**
   * @param {Start | Input} question
   * @param {(json: string) => void} [onProgress]
   * @returns {Promise<string>} Its JSON, or nothing for a line without a command.
   */
  ask(question, onProgress) {
    if (this.#closedBecause) return Promise.reject(new EngineError(this.#closedBecause));
    const signal = this.#channel.signal();
    return new Promise((resolve, reject) => {
      this.#waiting.push({ signal, onProgress, resolve, reject });
      this.#channel.post({ ...question, signal: signal.value });
    });
  }

  /** @param {number} count How many of the last questions, at most. */
  stop(count = Infinity) {
    this.#waiting.slice(-count).forEach(({ signal }) => signal.raise());
  }

  close(cause = "the engine is closed") {
    this.#closedBecause ??= cause;
    this.stop();
    this.#waiting.splice(0).forEach(({ reject }) => reject(new EngineError(cause)));
    this.#channel.end();
  }

  /** @param {Answer} answer */
  #receive(answer) {
    if ("progress" in answer) return this.#waiting[0]?.onProgress?.(answer.progress);
    if ("error" in answer && answer.isFatal) return this.close(answer.error);
    const first = this.#waiting.shift();
    // That also frees it.
    first?.signal.raise();
    if ("error" in answer) first?.reject(new EngineError(answer.error));
    else first?.resolve(answer.json);
    if ("hasQuit" in answer && answer.hasQuit) this.close();
  }
}
