// The board's styles. They are in a shadow tree, so that they and a page's own cannot affect each other.

const STYLE = `
:host {
  display: block;
  --first: var(--inarow-first, #f6c026);
  --first-sign: var(--inarow-first, light-dark(#b97a00, #f6c026));
  --second: var(--inarow-second, light-dark(#e03c3c, #f05555));
  --rack: var(--inarow-rack, light-dark(#2457c5, #274a9e));
  --grid: var(--inarow-grid, light-dark(#e0e5ee, #2a3242));
  --hole: var(--inarow-cell, light-dark(#f7f9fc, #121722));
  --ink: light-dark(#1a2130, #e6eaf2);
  --muted: light-dark(#5c677d, #98a3b8);
  --good: light-dark(#0b7a43, #5bd897);
  --bad: light-dark(#b4232a, #ff8f8f);
}
svg { display: block; width: 100%; max-height: var(--inarow-max-height, 70vh); font: 16px system-ui, sans-serif; letter-spacing: 0; direction: ltr; }
svg { touch-action: manipulation; user-select: none; -webkit-user-select: none; -webkit-tap-highlight-color: transparent; }
text { dominant-baseline: central; text-anchor: middle; }
.overlay, .landing { pointer-events: none; }

.rack { fill: var(--rack); }
.grid { fill: var(--grid); }
.hole { fill: var(--hole); }
.number { fill: var(--muted); }
.number.in-cell { text-anchor: start; }
.side0 .disc { fill: var(--first); }
.side1 .disc { fill: var(--second); }
.side0 .emblem { fill: none; stroke: #0007; stroke-width: 6; }
.side1 .emblem { fill: #0006; }
.sign { fill: none; stroke: var(--first-sign); stroke-linecap: round; stroke-width: 12; }
.side1 .sign { stroke: var(--second); }
.latest { fill: none; stroke: var(--ink); stroke-linecap: round; stroke-linejoin: round; stroke-width: 4; }
.gravity .latest { stroke: #fff; stroke-width: 5; }

.winning, .threat { fill: #fff; stroke: #1a2130; stroke-linejoin: round; stroke-width: 4; }
.threat { fill: var(--first); }
.threat.by1 { fill: var(--second); }
.threat-line { fill: none; stroke: var(--ink); stroke-linecap: round; stroke-width: 10; opacity: 0.4; }
.step { fill: var(--hole); stroke: var(--first-sign); stroke-dasharray: 12 8; stroke-width: 7; }
.step.by1 { stroke: var(--second); }
.step-number { fill: var(--ink); font-size: 48px; font-weight: 600; }
.small :is(.threat, .step, .step-number, .slip, .slip-sign, .better, .check) { scale: 0.6; }
.small .threat-line { stroke-width: 5; opacity: 0.25; }
.small .latest { stroke-width: 2; }
.slip { fill: #1a2130; stroke: #fff; stroke-width: 3; }
.slip-sign { fill: #fff; font-size: 34px; font-weight: 700; }
.better, .check { fill: none; stroke: var(--good); stroke-linecap: round; stroke-linejoin: round; stroke-width: 7; }
.better { fill: var(--hole); stroke-dasharray: 4 9; stroke-width: 4; }

.target { outline: none; }
.target[aria-disabled="false"] { cursor: pointer; }
.area { fill: transparent; stroke-width: 6; }
.target:focus-visible .area { stroke: var(--ink); }
.landing { opacity: 0; }
.target:focus-visible .landing, .suggested { opacity: 0.55; }
@media (hover: hover) { .target:hover .landing { opacity: 0.55; } }

.tag, .legend b { --tone: var(--muted); --tint: color-mix(in srgb, var(--tone) 16%, var(--hole)); }
:is(.tag, b).win { --tone: var(--good); }
:is(.tag, b).loss { --tone: var(--bad); }
.tag rect { fill: var(--tint); }
.tag text, .tag circle { fill: var(--tone); font-weight: 700; }
.tag.best rect { fill: var(--tone); }
.tag.best text { fill: var(--hole); }
.tag:is(.unknown, .searching) rect { fill: var(--hole); stroke: var(--muted); stroke-dasharray: 3 3; vector-effect: non-scaling-stroke; }

.legend { display: flex; flex-wrap: wrap; justify-content: center; gap: 2px 10px; margin: 6px 0 0; color: var(--muted); font: 12px/18px system-ui, sans-serif; }
.legend b { margin-right: 4px; padding: 1px 5px; border-radius: 4px; background: var(--tint); color: var(--tone); }
.legend .unknown { background: none; outline: 1px dashed; outline-offset: -1px; }
.legend :is(.dot, .star) { padding: 0; background: none; outline: none; }
.legend.common { min-height: 18px; margin-top: 2px; color: var(--ink); font-size: 13px; font-weight: 600; }
.reasons { margin: 8px 0 0; white-space: pre-line; }
`;

/** @type {CSSStyleSheet | undefined} */
let sheet;

/**
 * Gives `host` a shadow tree with these styles.
 * @param {HTMLElement} host
 * @param {Node[]} children
 */
export function styled(host, ...children) {
  if (!sheet) (sheet = new CSSStyleSheet()).replaceSync(STYLE);
  const root = host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [sheet];
  root.append(...children);
  return host;
}
