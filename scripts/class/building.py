"""Finds the program in a student's files, and compiles it."""

import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import zipfile
from dataclasses import dataclass
from pathlib import Path

from unpacking import is_stray

SECONDS = 300
# What tools and editors leave behind, and the student's own tests.
LEFT_OUT = re.compile(r"node_modules|venv|site-packages|target|build|cmake-build-.*|CMakeFiles|tests?", re.IGNORECASE)
TEST = re.compile(r"(?i:tests?([_-].*)?|.*[_.-]tests?)|.*Test(s|er)?|Test[A-Z].*|setup")
BACKUP = re.compile(r"(.*[ _.-])?(old|backup|bak)|.*[ _.-](copy|kopie|copia|copie)( ?\(?\d+\)?)?", re.IGNORECASE)
USUAL_STEMS = ("main", "__main__", "bot", "referee", "index")
C_PLUS_PLUS = (".cpp", ".cc", ".cxx")
INTERPRETERS = {".py": "python3", ".js": "node", ".mjs": "node", ".cjs": "node", ".rb": "ruby", ".pl": "perl"}
COMMENT = re.compile(r"//.*?$|/\*.*?\*/", re.DOTALL | re.MULTILINE)
ERROR = re.compile(r"\berror\b|undefined reference|multiple definition|\*\*\*|SyntaxError|IndentationError|TabError")


class BuildError(Exception):
    pass


@dataclass
class Program:
    description: str
    # For `sh`, in which `$top` is the student's folder.
    command: str
    home: Path


def text_of(file: Path) -> str:
    return file.read_text(encoding="utf-8-sig", errors="replace")


def code_of(file: Path) -> str:
    return COMMENT.sub("", text_of(file))


class Builder:
    def __init__(self, folder: Path) -> None:
        self.folder, self.root = folder, folder / "submission"
        files = sorted(self.walk(), key=lambda path: (len(path.parts), path))
        current = [path for path in files if not self.is_backup(path)]
        # An old version is left out only where there is a current file of its kind.
        suffixes = {path.suffix for path in current}
        self.files = [path for path in files if path in current or path.suffix not in suffixes]

    def is_backup(self, path: Path) -> bool:
        return any(BACKUP.fullmatch(part) for part in path.relative_to(self.root).with_suffix("").parts)

    def walk(self) -> list[Path]:
        found: list[Path] = []
        for parent, folders, names in os.walk(self.root):
            folders[:] = [name for name in folders if not is_stray(name) and not LEFT_OUT.fullmatch(name)]
            found += [Path(parent, name) for name in names if not is_stray(name) and Path(parent, name).is_file()]
        return found

    def named(self, *names: str) -> Path | None:
        return next((path for path in self.files if path.name.lower() in names), None)

    def ending_in(self, *suffixes: str) -> list[Path]:
        return [path for path in self.files if path.suffix.lower() in suffixes]

    def shown(self, path: Path) -> str:
        return str(path.relative_to(self.root))

    def build(self) -> Program:
        ways = (self.cargo, self.make, self.java, self.c, self.script, self.single_file, self.jar)
        program = next((program for way in ways if (program := way())), None)
        if not program:
            names = ", ".join(self.shown(path) for path in self.files[:5]) or "nothing"
            raise BuildError(f"no program was found; it holds {names}")
        return program

    def call(self, words: list[str], folder: Path) -> str:
        """Its stdout. If it fails, the error has the first line that names a cause."""
        if not shutil.which(words[0]):
            raise BuildError(f"it needs {words[0]}, which is not installed")
        # A Makefile may also run the game, which then prints without end.
        limited = ["sh", "-c", 'ulimit -f 1000000; exec "$@"', "sh", *words]
        with (self.folder / "build.log").open("a+b") as log:
            log.write(os.fsencode(f"$ {shlex.join(words)}\n"))
            log.flush()
            start = log.tell()
            process = subprocess.Popen(
                limited, cwd=folder, stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True
            )
            try:
                status = process.wait(SECONDS)
            except subprocess.TimeoutExpired:
                raise BuildError(f"{words[0]} took more than {SECONDS} s") from None
            finally:
                if process.returncode is None:
                    os.killpg(process.pid, signal.SIGKILL)
            log.seek(start)
            output = log.read(1_000_000).decode(errors="replace")
            log.truncate(log.tell())
        if status != 0:
            lines = [line.strip() for line in output.splitlines() if line.strip() and not line.startswith("{")]
            first = next((line for line in lines if ERROR.search(line)), lines[-1] if lines else f"{words[0]} failed")
            raise BuildError(first.replace(f"{self.root}/", "")[:300])
        return output

    def choose(self, candidates: list[Path]) -> Path:
        """The one program among several files that could each be run."""
        chosen = [path for path in candidates if not TEST.fullmatch(path.stem)] or candidates
        for stem in USUAL_STEMS:
            chosen = [path for path in chosen if path.stem.lower() == stem] or chosen
        if len(chosen) > 1:
            names = ", ".join(self.shown(path) for path in chosen[:5])
            raise BuildError(f"it has several programs: {names}; keep one, or call it main")
        return chosen[0]

    def unused(self, candidates: list[Path], sources: list[Path], use: str) -> list[Path]:
        """Those that no other source uses, as a helper may have a main of its own for trying it out."""

        def is_used(path: Path) -> bool:
            pattern = re.compile(use.replace("NAME", re.escape(path.stem)), re.MULTILINE)
            others = [other for other in sources if other != path and not TEST.fullmatch(other.stem)]
            return path.stem.lower() != "main" and any(pattern.search(code_of(other)) for other in others)

        return [path for path in candidates if not is_used(path)] or candidates

    def compiled(self, description: str, home: Path, file: Path | None = None) -> Program:
        if file:
            shutil.copy(file, self.folder / "bot")
        return Program(description, '"$top/bot"', home)

    def cargo(self) -> Program | None:
        if not (manifest := self.named("cargo.toml")):
            return None
        target = self.folder / ".target"
        words = ["cargo", "build", "--release", "--message-format=json-render-diagnostics", f"--target-dir={target}"]
        try:
            messages = [json.loads(line) for line in self.call(words, manifest.parent).splitlines() if line[:1] == "{"]
            built = {
                Path(one["target"]["src_path"]): Path(one["executable"]) for one in messages if one.get("executable")
            }
            if not built:
                raise BuildError("Cargo has built a library, and no program")
            return self.compiled("Rust, with Cargo", manifest.parent, built[self.choose(list(built))])
        finally:
            shutil.rmtree(target, ignore_errors=True)

    def make(self) -> Program | None:
        makefile = self.named("makefile", "gnumakefile")
        if not makefile or not self.ending_in(".c", ".rs", *C_PLUS_PLUS):
            return None
        every = [path for path in self.root.rglob("*") if path.is_file()]
        # What the student's own machine has built is of no use here.
        before = {path: path.stat().st_mtime_ns for path in every}
        try:
            self.call(["make", "--always-make", f"--file={makefile.name}"], makefile.parent)
            failure = None
        except BuildError as error:
            failure = error
        made = [path for path in self.root.rglob("*") if path.is_file() and before.get(path) != path.stat().st_mtime_ns]
        programs = [path for path in made if os.access(path, os.X_OK) and path.suffix != ".so"]
        if programs:
            program = self.choose(programs)
            return self.compiled(f"make, {self.shown(program)}", makefile.parent, program)
        # It may name a compiler or a path that only the student has.
        try:
            return self.c()
        except BuildError as error:
            raise failure or error from None

    def c(self) -> Program | None:
        sources = self.ending_in(".c", *C_PLUS_PLUS)
        mains = [path for path in sources if re.search(r"\bmain\s*\([^;]*?\)\s*(try\s*)?\{", code_of(path))]
        if not sources:
            return None
        main = self.choose(mains or sources)
        included = {Path(name).name for path in sources for name in re.findall(r'#\s*include\s*"(.+?)"', code_of(path))}
        others = [path for path in sources if path not in (main, *mains) and path.name not in included]
        used = [main, *(path for path in others if not TEST.fullmatch(path.stem))]
        is_c = all(path.suffix == ".c" for path in used)
        headers = sorted({f"-I{path.parent}" for path in self.ending_in(".h", ".hpp")})
        compiler = ["cc"] if is_c else ["c++", "-std=gnu++20"]
        self.call(
            [*compiler, "-O2", *headers, *map(str, used), "-o", str(self.folder / "bot"), "-lm", "-pthread"], self.root
        )
        return self.compiled(f"{'C' if is_c else 'C++'}, {self.shown(main)}", main.parent)

    def java(self) -> Program | None:
        sources = [path for path in self.ending_in(".java") if path.stem != "module-info"]
        sources = [path for path in sources if "org.junit" not in text_of(path)]
        if not sources:
            return None
        mains = [path for path in sources if re.search(r"\bvoid\s+main\s*\(", code_of(path))] or sources
        main = self.choose(self.unused(mains, sources, r"\bNAME\b"))
        work, names = self.folder / ".java", {}
        try:
            for place, path in enumerate(sources):
                code = code_of(path)
                # A download may have renamed the file, as to `Main (1).java`, and the compiler insists on its class's name.
                public = re.search(r"^public\s+(?:\w+\s+)*?(?:class|interface|enum|record)\s+(\w+)", code, re.MULTILINE)
                before_main = re.findall(
                    r"^(?:\w+\s+)*class\s+(\w+)", re.split(r"\bvoid\s+main\b", code)[0], re.MULTILINE
                )
                package = re.search(r"^\s*package\s+([\w.]+)\s*;", code, re.MULTILINE)
                copy = work / str(place) / f"{public[1] if public else path.stem}.java"
                copy.parent.mkdir(parents=True)
                copy.write_text(text_of(path), encoding="utf-8")
                names[copy] = (f"{package[1]}." if package else "") + (before_main[-1] if before_main else copy.stem)
            try:
                self.call(["javac", "-encoding", "UTF-8", "-d", str(work / "classes"), *map(str, names)], self.root)
            except BuildError as error:
                raise BuildError(re.sub(rf"{re.escape(str(work))}/\d+/", "", str(error))) from None
            name = list(names.values())[sources.index(main)]
            with zipfile.ZipFile(self.folder / "bot.jar", "w") as jar:
                for file in sorted((work / "classes").rglob("*.class")):
                    jar.write(file, file.relative_to(work / "classes"))
        finally:
            shutil.rmtree(work, ignore_errors=True)
        return Program(f"Java, {name}", f'java -cp "$top/bot.jar" {shlex.quote(name)}', self.root)

    def script(self) -> Program | None:
        scripts = [path for path in self.ending_in(*INTERPRETERS) if path.stem != "__init__"]
        if not scripts:
            return None
        main = self.choose(self.unused(scripts, scripts, r"^\s*(import|from)\b.*\bNAME\b|require\(.*\bNAME\b"))
        interpreter = INTERPRETERS[main.suffix.lower()]
        if interpreter == "python3":
            check = "import sys; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')"
            try:
                self.call(["python3", "-c", check, main.name], main.parent)
            except BuildError as error:
                raise BuildError(f"{self.shown(main)}: {error}") from None
        elif not shutil.which(interpreter):
            raise BuildError(f"it needs {interpreter}, which is not installed")
        return Program(f"{interpreter}, {self.shown(main)}", shlex.join([interpreter, f"./{main.name}"]), main.parent)

    def single_file(self) -> Program | None:
        output = ["-o", str(self.folder / "bot")]
        if sources := self.ending_in(".rs"):
            main = self.choose([path for path in sources if re.search(r"\bfn main\b", code_of(path))] or sources)
            self.call(["rustc", "-O", "--edition=2021", "--crate-name=bot", *output, str(main)], self.root)
            return self.compiled(f"Rust, {self.shown(main)}", main.parent)
        if sources := self.ending_in(".sh"):
            main = self.choose(sources)
            return Program(f"bash, {self.shown(main)}", shlex.join(["bash", f"./{main.name}"]), main.parent)
        return None

    def jar(self) -> Program | None:
        if not (jars := self.ending_in(".jar")):
            return None
        jar = self.choose(jars)
        return Program(f"Java, {self.shown(jar)}", shlex.join(["java", "-jar", f"./{jar.name}"]), jar.parent)
