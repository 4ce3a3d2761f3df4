import { createRuntime } from "./runtime.js";

/** @param {string} address */
async function read(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the server has answered with status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/**
 * A worker gets no message while it searches, and shared memory needs special HTTP headers. But it can ask whether the
 * address of a blob still exists, and the page can revoke that.
 * @param {string} address
 */
function exists(address) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.send();
    return true;
  } catch {
    return false;
  }
}

// A page's security policy may forbid reading any blob, which must not stop every search.
const own = URL.createObjectURL(new Blob([" "]));
const answer = createRuntime(read, (signal) => !exists(signal) && exists(own), postMessage);

onmessage = ({ data }) => answer(data);
