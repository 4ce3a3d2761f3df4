// The buttons beside a board.
import { byId, element, moverAt, signOf } from "drawing";
import { missedAt, mistakeAt } from "wording";

// Only the current button of a group takes the focus on Tab. It is scrolled into view within its group alone.
export function markCurrent(group, place) {
  const buttons = [...group.children];
  const hadFocus = group.contains(document.activeElement);
  buttons.forEach((button, at) => {
    button.setAttribute("aria-current", at === place);
    button.tabIndex = at === Math.max(place, 0) ? 0 : -1;
  });
  const current = buttons[Math.max(place, 0)];
  if (!current) return;
  if (hadFocus) current.focus({ preventScroll: true });
  group.scrollTop = Math.min(Math.max(group.scrollTop, current.offsetTop + current.offsetHeight + 2 - group.clientHeight), current.offsetTop - 2);
}

// A button that is really disabled would lose the focus.
export const enable = (id, isEnabled) => byId(id).setAttribute("aria-disabled", !isEnabled);

export function enableSteps(ply, length) {
  for (const id of ["first", "previous"]) enable(id, ply > 0);
  for (const id of ["next", "last"]) enable(id, ply < length);
}

export const moveButtons = (game, goTo) =>
  game.names.map((name, move) => {
    const isUnjudged = game.unknown.includes(move);
    const mark = game.deciding === move ? "??" : mistakeAt(game, move) || missedAt(game, move) ? "?" : "";
    const classes = [`by${signOf(moverAt(game, move))}`, mark && "slipped", move < game.opening && "given", isUnjudged && "unjudged"].filter(Boolean);
    const button = element("button", { class: classes.join(" "), title: `Move ${move + 1}${isUnjudged ? ", not judged" : ""}` }, `${name}${mark}`);
    button.onclick = () => goTo(move + 1);
    return button;
  });

// A page that is not served securely has no clipboard, so the text is shown too.
export async function copy({ text, what }) {
  const isCopied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
  const shown = element("pre", {}, text);
  byId("copied").replaceChildren(element("p", { class: "note" }, `${isCopied ? "Copied" : "Here is"} ${what}:`), shown);
  if (!isCopied) getSelection().selectAllChildren(shown);
}
