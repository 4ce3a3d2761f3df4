// The addresses of the engine's two files, written as bundlers look for them.

export const files = () => ({
  engine: new URL("../dist/inarow.wasm", import.meta.url).href,
  book: new URL("../dist/book.bin", import.meta.url).href,
});
