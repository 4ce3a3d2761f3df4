// Serves the current folder from a subfolder, with no special header and nothing cached.
const { once } = require("node:events");
const fs = require("node:fs");
const http = require("node:http");
const path = require("node:path");
const { gzipSync } = require("node:zlib");

const FOLDER = "/some/folder/";
const TYPES = { ".css": "text/css", ".html": "text/html", ".js": "text/javascript" };

exports.StaticHost = class {
  // Each file that was asked for, and its compressed size unless it is the book.
  sent = [];
  // Answers in place of the book's file.
  onBook;
  #server = http.createServer((request, response) => {
    const [file, isBook] = [request.url.replace(FOLDER, ""), request.url.endsWith(".bin")];
    const bytes = file === "empty.html" ? "" : fs.existsSync(`./${file}`) && fs.readFileSync(`./${file}`);
    if (bytes === false) return response.writeHead(404).end();
    this.sent.push({ file, compressed: isBook ? 0 : gzipSync(bytes).length });
    if (isBook && this.onBook) return this.onBook(response);
    response.writeHead(200, { "content-type": TYPES[path.extname(file)] ?? "", "cache-control": "no-store" }).end(bytes);
  });

  listen = () => once(this.#server.listen(0, "127.0.0.1"), "listening");
  close = () => this.#server.close();
  address = (file) => `http://127.0.0.1:${this.#server.address().port}${FOLDER}${file}`;
  reset = () => Object.assign(this, { sent: [], onBook: undefined });
};
