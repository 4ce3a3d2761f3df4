"""`release.py --publish` with the real `gh`, which talks to a stand-in for GitHub on a socket of its own."""

import json
import os
import socketserver
import subprocess
import sys
import tempfile
import threading
import tomllib
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

ROOT = Path(__file__).resolve().parents[2]
VERSION = tomllib.loads((ROOT / "Cargo.toml").read_text())["package"]["version"]
API = "http://api.github.localhost"
release, uploads = {}, {}


class GitHub(BaseHTTPRequestHandler):
    def answer(self):
        body, address = self.rfile.read(int(self.headers.get("Content-Length", 0))), urlsplit(self.path)
        if address.path == "/graphql":
            reply = {"data": {"repository": {"ref": {"id": "1"}}}}
        elif address.path == "/assets":
            uploads[parse_qs(address.query)["name"][0]] = body
            reply = {}
        elif body:
            release.update(json.loads(body))
            reply = {"url": f"{API}/release", "upload_url": f"{API}/assets{{?name,label}}", "html_url": "published"}
        else:
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    do_GET = do_HEAD = do_POST = do_PATCH = answer

    def log_message(self, *_):
        pass


with tempfile.TemporaryDirectory() as scratch:
    folder, socket = Path(scratch, "dist"), f"{scratch}/socket"
    folder.mkdir()
    Path(scratch, "config.yml").write_text(f"http_unix_socket: {socket}\n")
    threading.Thread(target=socketserver.UnixStreamServer(socket, GitHub).serve_forever, daemon=True).start()
    settings = {"GH_CONFIG_DIR": scratch, "GH_HOST": "github.localhost", "GH_REPO": "owner/inarow", "GH_TOKEN": "none"}
    environment = {"PATH": os.environ["PATH"], "HOME": scratch, "GH_NO_UPDATE_NOTIFIER": "1", **settings}

    def publish(tag):
        command = [sys.executable, ROOT / "scripts/release.py", folder, "--publish", "--tag", tag]
        return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60, check=False)

    names = [f"inarow-{VERSION}-linux-x86_64.tar.gz", f"inarow-{VERSION}-py3-none-manylinux2014_x86_64.whl"]
    (folder / names[0]).write_text("an archive")
    assert "an archive and a wheel" in publish(f"v{VERSION}").stderr
    (folder / names[1]).write_text("a wheel")
    for name in (f"inarow-{VERSION}.tgz", f"inarow-{VERSION}-explorer.zip"):
        assert f"lacks {name}" in publish(f"v{VERSION}").stderr
        (folder / name).write_text("for the web")
        names.append(name)
    assert "the tag is v0.0.1" in publish("v0.0.1").stderr
    assert not release

    ran = publish(f"v{VERSION}")
    assert ran.returncode == 0, ran.stderr
    assert (release["tag_name"], release["draft"]) == (f"v{VERSION}", False), release
    assert sorted(uploads) == ["SHA256SUMS", *sorted(names)] and uploads[names[1]] == b"a wheel", uploads
    subprocess.run(["sha256sum", "--check", "--strict", "--quiet"], input=uploads["SHA256SUMS"], cwd=folder, check=True)
print("a tag's files are published with their checksums")
