// Where the engine's files are.

/**
 * @typedef {object} Location
 * @property {string | URL} [folder] The address of a copy of this package's folder, for a bundler that does not find its files.
 */

/**
 * @param {Location} location
 * @returns {URL | undefined} Nothing if the files are where this module or its bundler says.
 */
export function folderOf({ folder }) {
  if (folder !== undefined) return new URL(String(folder).replace(/\/?$/, "/"), globalThis.document?.baseURI);
  // Up to version 7, Vite's dev server moves this module and leaves its files behind.
  const [before, after] = String(import.meta.url).split("/node_modules/.vite/deps/");
  return after ? new URL(`${before}/node_modules/inarow/`) : undefined;
}

/**
 * The default addresses are written as bundlers look for them.
 * @param {URL} [folder]
 */
export const files = (folder) => ({
  engine: (folder ? new URL("dist/inarow.wasm", folder) : new URL("../dist/inarow.wasm", import.meta.url)).href,
  book: (folder ? new URL("dist/book.bin", folder) : new URL("../dist/book.bin", import.meta.url)).href,
});
