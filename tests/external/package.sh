#!/usr/bin/env bash
# The npm package, packed and installed elsewhere. Needs `inarow` on the PATH, puppeteer-core on NODE_PATH, and a Rust that
# can build for WebAssembly. The arguments are more folders of golden files.
set -euo pipefail
project=$(realpath "$(dirname "$0")/../..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
folders=$(realpath "$project/scripts/examples" "$@")

(cd "$project/scripts/js" && npm install --silent && npm pack --silent --pack-destination "$scratch" >/dev/null)
mkdir "$scratch/site" && cd "$scratch/site"
echo '{ "type": "module" }' >package.json
npm install --silent "$scratch"/inarow-*.tgz vite@7
for name in opponent.js index.html bot.mjs; do
  sed -n "/^\`\`\`[a-z]* file=$name\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$project/docs/javascript.md" >"$name"
done
npx vite build --logLevel error --base ./ --outDir bundled --target esnext

cat >typed.ts <<'END'
import { Engine, serve, type State } from "inarow";
const engine: Engine = await Engine.create();
const [move, state]: [number, State | null] = [await engine.best("hard", { ms: 5 }), engine.state];
// @ts-expect-error A move is a number.
await engine.move("3");
await serve(({ legal }) => ({ move: legal[move], info: { state } }));
END
"$project/scripts/js/node_modules/.bin/tsc" --strict --noEmit --module nodenext --target es2022 typed.ts

inarow check connect4 "node bot.mjs" --move-ms 10000 | tail -n 1
cp "$project"/tests/external/package/* .
GOLDEN=$folders node --test node.mjs browser.cjs
