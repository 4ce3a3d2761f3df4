// @ts-check
// Scroll anchoring by hand. A browser's own gives up when the elements that it anchors to are replaced.

/**
 * Makes a `change`, and then scrolls so that the reader sees the same element at the same height.
 * @param {Element} scroller
 * @param {() => Map<string, Element>} anchors What the reader may be looking at, the most likely first, by lasting names.
 * @param {() => void} change
 */
export function keepingPlace(scroller, anchors, change) {
  const [top, height] = [() => (scroller === document.documentElement ? 0 : scroller.getBoundingClientRect().top), scroller.clientHeight];
  const isVisible = (/** @type {DOMRect} */ box) => box.bottom > top() && box.top < top() + height;
  const boxes = [...anchors()].map(([name, anchor]) => ({ name, box: anchor.getBoundingClientRect() }));
  const [seen, isAtTop] = [boxes.filter(({ box }) => isVisible(box)).map(({ name, box }) => ({ name, offset: box.top - top() })), scroller.scrollTop === 0];
  change();
  if (isAtTop) return void (scroller.scrollTop = 0);
  const now = anchors();
  for (const { name, offset } of seen) {
    const anchor = now.get(name);
    if (anchor) return void (scroller.scrollTop += anchor.getBoundingClientRect().top - top() - offset);
  }
}
