// Writes the explorer as a folder of static files, from the engine that build.mjs has put into dist/.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const SHARED = ["address.js", "controls.js", "drawing.js", "page.css", "wording.js"];
const project = fileURLToPath(new URL("../..", import.meta.url));
const [web, js] = [join(project, "src/tools/web"), join(project, "scripts/js")];
// npm runs a script in the package's folder, and says where it was called.
const folder = process.argv[2] ? resolve(process.env.INIT_CWD ?? "", process.argv[2]) : join(project, "target/explorer");

cpSync(join(web, "explorer"), folder, { recursive: true });
for (const name of SHARED) cpSync(join(web, name), join(folder, name));
for (const name of ["src", "dist"]) {
  cpSync(join(js, name), join(folder, "inarow", name), { recursive: true, filter: (path) => basename(path) !== "types" });
}

const { version } = JSON.parse(readFileSync(join(js, "package.json"), "utf8"));
const settings = `<script id="data" type="application/json">${JSON.stringify({ version, home: "connect4" })}</script>`;
const page = join(folder, "index.html");
writeFileSync(page, readFileSync(page, "utf8").replace("{{settings}}", settings));
console.log(folder);
