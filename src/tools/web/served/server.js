// Requests to `inarow explore`. Their addresses are relative, and so carry the page's token.

const serverGone = () => Object.assign(new Error("inarow does not answer. Is `inarow explore` still running?"), { isServerGone: true });

async function post(name, request, signal) {
  const response = await fetch(name, { method: "POST", body: JSON.stringify(request), signal }).catch((error) => {
    throw signal?.aborted ? error : serverGone();
  });
  // A later server on the same port has another token.
  if (!response.ok) throw response.status === 403 ? serverGone() : new Error(await response.text());
  return response;
}

export const ask = async (name, request, signal) => (await post(name, request, signal)).json();

// Gives `take` each object of the answer as it comes.
export async function stream(name, request, signal, take) {
  const reader = (await post(name, request, signal)).body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", piece; !(piece = await reader.read()).done; ) {
    const lines = (rest + piece.value).split("\n");
    rest = lines.pop();
    if (!signal.aborted) take(lines.map((line) => JSON.parse(line)));
  }
}
