/** @returns {import("./connection.js").Channel} To a new worker. */
export function openChannel() {
  const worker = new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" });
  return {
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
  };
}
