// What a served report adds: the suite, and the games that its match goes on to play.
import { watchServer } from "heartbeat";
import { keepingPlace } from "scroll-anchor";
import { ask } from "server";

const byId = (id) => document.getElementById(id);
const main = document.querySelector("main");

byId("save")?.addEventListener("click", async () => {
  const text = await ask("save", JSON.parse(byId("explore").dataset.position)).catch((error) => error.message);
  byId("copied").replaceChildren(Object.assign(document.createElement("p"), { className: "note", textContent: text }));
});

// The viewer comes first, as a reader who can see it is most likely using it. A heading's counts change.
const nameOf = (section) => section.querySelector("h2").textContent.replace(/\d+ games?/, "");
const anchors = () =>
  new Map([...["stage", "list", "analysis"].map((id) => [id, byId(id)]), ...[...main.querySelectorAll("section")].map((section) => [nameOf(section), section])]);

// While games are only added, all but the viewer is replaced, so that the reader keeps their place.
async function refresh(version) {
  if (version === main.dataset.version) return;
  const page = new DOMParser().parseFromString(await (await fetch(location.pathname)).text(), "text/html");
  const [viewer, sections] = [byId("viewer"), [...page.querySelector("main").children]];
  const place = sections.indexOf(page.getElementById("viewer"));
  const dataOf = (within) => JSON.parse(within.getElementById("data")?.textContent ?? "{}");
  const bots = (within) => JSON.stringify(dataOf(within).bots?.map(({ name }) => name));
  const isRewritten = page.querySelector("main").dataset.rewrites !== main.dataset.rewrites;
  if (!viewer || isRewritten || bots(page) !== bots(document)) return location.reload();
  const detail = dataOf(page);
  main.dataset.version = page.querySelector("main").dataset.version;
  const scrolled = [...main.querySelectorAll(".scroll")].map((frame) => [frame.querySelector("table").id, frame.scrollLeft, frame === document.activeElement]);
  keepingPlace(document.documentElement, anchors, () => {
    for (const id of ["headline", "sample"]) byId(id).replaceWith(page.getElementById(id));
    [...main.children].filter((section) => section !== viewer).forEach((section) => section.remove());
    viewer.before(...sections.slice(0, place));
    viewer.after(...sections.slice(place + 1));
    const rows = () => new Map([...byId("list").children].map((row) => [row.dataset.index, row]));
    keepingPlace(byId("list"), rows, () => dispatchEvent(new CustomEvent("games", { detail })));
    dispatchEvent(new Event("resize"));
  });
  for (const [id, left, hadFocus] of scrolled) {
    const frame = byId(id)?.closest(".scroll");
    frame?.scrollTo({ left });
    if (hadFocus) frame?.focus({ preventScroll: true });
  }
}

watchServer(refresh);
