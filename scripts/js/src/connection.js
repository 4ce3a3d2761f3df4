// Gives a worker one line at a time, and returns its replies.
import { EngineError } from "./public.js";

/** @import { Answer, Question, Start } from "./runtime.js" */

/**
 * A worker, as Node or a browser has it.
 * @typedef {object} Channel
 * @property {(message: Start | Question) => void} post
 * @property {(receive: (answer: Answer) => void) => void} listen
 * @property {() => Signal} signal
 * @property {() => void} end
 * @typedef {{ value: unknown, raise: () => void }} Signal The worker can read `value` while it searches.
 */

export class Connection {
  #channel;
  /**
   * The first is with the worker.
   * @type {{ message: Start | Question, signal: Signal, resolve: (json: string) => void, reject: (error: Error) => void }[]}
   */
  #waiting = [];
  /** @type {string | undefined} */
  #closedBecause;

  /** @param {Channel} channel */
  constructor(channel) {
    this.#channel = channel;
    channel.listen((answer) => this.#receive(answer));
  }

  /**
   * @param {Start | string} question
   * @returns {Promise<string>} Its JSON, or nothing for a line without a command.
   */
  ask(question) {
    if (this.#closedBecause) return Promise.reject(new EngineError(this.#closedBecause));
    const signal = this.#channel.signal();
    const message = typeof question === "string" ? { line: question, signal: signal.value } : question;
    return new Promise((resolve, reject) => {
      if (this.#waiting.push({ message, signal, resolve, reject }) === 1) this.#channel.post(message);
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
    if ("error" in answer && answer.isFatal) return this.close(answer.error);
    const first = this.#waiting.shift();
    // That also frees it.
    first?.signal.raise();
    if ("error" in answer) first?.reject(new EngineError(answer.error));
    else first?.resolve(answer.json);
    if ("hasQuit" in answer && answer.hasQuit) this.close();
    else if (this.#waiting.length > 0) this.#channel.post(this.#waiting[0].message);
  }
}
