import { Client } from "./client.js";

export * from "./public.js";

/** A running engine. It searches in a worker of its own. */
export class Engine extends Client {
  static async create() {
    const files = {
      engine: new URL("../dist/inarow.wasm", import.meta.url).href,
      book: new URL("../dist/book.bin", import.meta.url).href,
    };
    const worker = new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" });
    return new Engine({
      post: (message) => worker.postMessage(message),
      listen(receive) {
        worker.onmessage = ({ data }) => receive(data);
        worker.onerror = ({ message }) => receive({ error: message ?? "cannot load the engine's worker", isFatal: true });
      },
      signal() {
        const value = URL.createObjectURL(new Blob([" "]));
        return { value, raise: () => URL.revokeObjectURL(value) };
      },
      end: () => worker.terminate(),
    }).start(files);
  }
}
