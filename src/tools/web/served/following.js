// What a served report adds: the suite, and the games that its match goes on to play.
import { ask, positionIn } from "server";

const INTERVAL = 2000;
const byId = (id) => document.getElementById(id);
const main = document.querySelector("main");

byId("save")?.addEventListener("click", async () => {
  const { rules, moves, ply } = positionIn(byId("explore").hash);
  const text = await ask("save", { rules, moves: moves.slice(0, ply) }).catch((error) => error.message);
  byId("copied").replaceChildren(Object.assign(document.createElement("p"), { className: "note", textContent: text }));
});

// While games are only added, all but the viewer is replaced, so that the reader keeps their place.
async function refresh() {
  if ((await ask("version", {})) === main.dataset.version) return;
  const page = new DOMParser().parseFromString(await (await fetch(location.pathname)).text(), "text/html");
  const [viewer, sections] = [byId("viewer"), [...page.querySelector("main").children]];
  const place = sections.indexOf(page.getElementById("viewer"));
  const bots = (within) => within.getElementById("bot-filter")?.innerHTML;
  const isRewritten = page.querySelector("main").dataset.rewrites !== main.dataset.rewrites;
  if (!viewer || isRewritten || bots(page) !== bots(document)) return location.reload();
  const detail = JSON.parse(page.getElementById("data").textContent);
  main.dataset.version = page.querySelector("main").dataset.version;
  for (const id of ["headline", "sample"]) byId(id).replaceWith(page.getElementById(id));
  [...main.children].filter((section) => section !== viewer).forEach((section) => section.remove());
  viewer.before(...sections.slice(0, place));
  viewer.after(...sections.slice(place + 1));
  dispatchEvent(new CustomEvent("games", { detail }));
  dispatchEvent(new Event("resize"));
}

// It ends when the server does.
async function follow() {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, INTERVAL));
    if (!document.hidden) await refresh();
  }
}
follow().catch(() => {});
