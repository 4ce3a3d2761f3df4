// Requests to `inarow explore`. Their addresses are relative, and so carry the page's token.

async function post(name, request, signal) {
  const response = await fetch(name, { method: "POST", body: JSON.stringify(request), signal }).catch((error) => {
    throw signal?.aborted ? error : new Error("inarow does not answer. Is `inarow explore` still running?");
  });
  if (!response.ok) throw new Error(await response.text());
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

// The position in a board's address.
export function positionIn(hash) {
  const keys = new URLSearchParams(hash.slice(1));
  const moves = keys.get("moves")?.split(",").filter(Boolean).map(Number) ?? [];
  const ply = /^\d+$/.test(keys.get("move")) ? Math.min(Number(keys.get("move")), moves.length) : moves.length;
  return { rules: keys.get("rules"), board: keys.get("board"), opening: Number(keys.get("opening")), moves, ply, keys };
}
