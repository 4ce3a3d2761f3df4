#!/usr/bin/env bash
# The npm package, packed and installed elsewhere, and the static explorer. Needs `inarow` on the PATH, puppeteer-core on NODE_PATH, and a Rust that
# can build for WebAssembly. The arguments are more folders of golden files.
set -euo pipefail
project=$(realpath "$(dirname "$0")/../..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
folders=$(realpath "$project/scripts/examples" "$@")

python3 "$project/scripts/release.py" --web "$scratch"
(cd "$project/scripts/js" && npx tsc -p tsconfig.web.json)
mkdir "$scratch/site" && cd "$scratch/site"
echo '{ "type": "module" }' >package.json
npm install --silent "$scratch"/inarow-*.tgz vite@7
for name in opponent.js index.html board.html bot.mjs; do
  sed -n "/^\`\`\`[a-z]* file=$name\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$project/docs/javascript.md" >"$name"
done
echo 'export default { build: { rollupOptions: { input: ["index.html", "board.html"] } } };' >vite.config.js
npx vite build --logLevel error --base ./ --outDir bundled --target esnext
npx esbuild --log-level=error --bundle --format=iife --global-name=inarow --outfile=plain.js node_modules/inarow/src/browser.js
python3 -m zipfile --extract "$scratch"/inarow-*-explorer.zip . && mv inarow-*-explorer explorer

cat >typed.ts <<'END'
import { Engine, createBoard, serve, type State } from "inarow";
const engine: Engine = await Engine.create();
const [move, state]: [number, State | null] = [await engine.best("hard", { ms: 5 }), engine.state];
// @ts-expect-error A move is a number.
await engine.move("3");
createBoard(document.body, { onMove: engine.move }).show(state, { scores: await engine.analyze(), reasons: await engine.explain() });
await serve(({ legal }) => ({ move: legal[move], info: { state } }));
END
"$project/scripts/js/node_modules/.bin/tsc" --strict --noEmit --module nodenext --target es2022 typed.ts

inarow check connect4 "node bot.mjs" --move-ms 10000 | tail -n 1
cp "$project"/tests/external/{package/*,browsers.cjs} .
GOLDEN=$folders node --test node.mjs browser.cjs
