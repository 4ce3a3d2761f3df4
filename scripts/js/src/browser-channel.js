/**
 * @param {URL} [folder] The package's.
 * @returns {import("./connection.js").Channel} To a new worker.
 */
export function openChannel(folder) {
  const worker = folder
    ? new Worker(new URL("src/browser-worker.js", folder), { type: "module" })
    : new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" });
  return {
    post: (message) => worker.postMessage(message),
    listen(receive) {
      worker.onmessage = ({ data }) => receive(data);
      worker.onerror = ({ message }) => receive({ error: message ?? "cannot load its worker", isFatal: true });
    },
    signal() {
      const value = URL.createObjectURL(new Blob([" "]));
      return { value, raise: () => URL.revokeObjectURL(value) };
    },
    end: () => worker.terminate(),
  };
}
