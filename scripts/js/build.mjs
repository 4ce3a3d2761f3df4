// Compiles the engine to WebAssembly, and puts it into dist/ with the opening book.
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const TARGET = "wasm32-unknown-unknown";
// The download is a sixth smaller. The solver asks for its own inlining, but `opt-level=s` would still make it three times slower.
const LESS_INLINING = "-C llvm-args=--inline-threshold=50 -C llvm-args=--inlinehint-threshold=120";
const project = fileURLToPath(new URL("../..", import.meta.url));
const [work, dist] = [join(project, "target/js"), join(project, "scripts/js/dist")];

const library = ["--lib", "--crate-type=cdylib", "--no-default-features", "--locked", "--release"];
const { status } = spawnSync("cargo", ["rustc", ...library, `--target=${TARGET}`, `--target-dir=${work}`], {
  cwd: project,
  // The standard output is npm's.
  stdio: ["ignore", 2, 2],
  env: {
    ...process.env,
    RUSTFLAGS: `--cfg javascript -C target-feature=+simd128 -C strip=symbols ${LESS_INLINING}`,
    CARGO_PROFILE_RELEASE_LTO: "fat",
    CARGO_PROFILE_RELEASE_CODEGEN_UNITS: "1",
  },
});
if (status !== 0) {
  console.error(`The engine could not be built. That needs Rust, after: rustup target add ${TARGET}`);
  process.exit(1);
}
rmSync(dist, { recursive: true, force: true });
mkdirSync(dist);
copyFileSync(join(work, TARGET, "release/inarow.wasm"), join(dist, "inarow.wasm"));
copyFileSync(join(project, "src/engine/solver/book/book.bin"), join(dist, "book.bin"));
