// A table that is wider than its card says so, and takes the focus, so that the arrow keys scroll it.
function markWideTables() {
  for (const frame of document.querySelectorAll(".scroll")) {
    const isWide = frame.scrollWidth > frame.clientWidth;
    const hasMore = frame.scrollLeft + frame.clientWidth < frame.scrollWidth - 1;
    frame.tabIndex = isWide ? 0 : -1;
    frame.classList.toggle("cut", hasMore);
    frame.previousElementSibling.hidden = !isWide;
    frame.previousElementSibling.style.visibility = hasMore ? "" : "hidden";
  }
}
addEventListener("scroll", ({ target }) => target.classList?.contains("scroll") && markWideTables(), true);
addEventListener("resize", markWideTables);
markWideTables();

// A phone cannot hover, so a tap shows a name whole.
addEventListener("click", ({ target }) => {
  const frame = target.closest("th, .plot .name, #players .player");
  const name = frame?.querySelector("[title]");
  if (!name) return;
  name.textContent = name.title;
  frame.classList.add("whole");
});
