/** The site's colours, with system fonts, since a report loads nothing. */
export const STYLE = `
:root {
  color-scheme: light dark;
  --paper: light-dark(#f6f5ef, #0f1513); --card: light-dark(#fffefb, #161e1b);
  --line: light-dark(#d9d8cc, #2b3833); --ink: light-dark(#14231f, #e9ede6);
  --soft: light-dark(#535f59, #a2afa8);
}
.good { --tone: light-dark(#17654c, #63c9a0); --wash: light-dark(#e2eee4, #152b23); }
.bad { --tone: light-dark(#ad3509, #ff9a70); --wash: light-dark(#fbe7dc, #35201a); }
.unsure { --tone: light-dark(#7d5700, #e6c067); --wash: light-dark(#f9f0d2, #292414); }
.plain { --tone: var(--ink); --wash: transparent; }
td.plain.wraps { width: 60%; overflow-wrap: anywhere; }
body { margin: 0; background: var(--paper); color: var(--ink); font: 1rem/1.5 system-ui, sans-serif; }
main { max-width: 62rem; margin: auto; padding: 2.5rem 1.25rem 4rem; overflow-wrap: break-word; }
h1, h2 { font-family: Georgia, serif; font-weight: 400; line-height: 1.15; }
h1 { font-size: 2.3rem; margin: 0.4rem 0 0.8rem; text-wrap: balance; }
h2 { font-size: 1.45rem; margin: 2.4rem 0 0.7rem; }
p, li { color: var(--soft); max-width: 48rem; }
.command { font-family: ui-monospace, monospace; font-size: 0.85rem; margin: 0; }
.lead { font-size: 1.1rem; }
.card { background: var(--card); border: 1px solid var(--line); border-radius: 8px; overflow-x: auto; }
.charts { display: grid; gap: 1rem; grid-template-columns: repeat(auto-fit, minmax(min(24rem, 100%), 1fr)); }
figure { margin: 0; padding: 0.9rem 1rem 0.4rem; }
figcaption { font-weight: 600; }
svg { display: block; width: 100%; }
svg text { fill: var(--soft); font-size: 12px; text-anchor: middle; }
svg .count { fill: var(--ink); font-weight: 600; }
svg .axis { stroke: var(--line); }
svg .whole { fill: var(--line); opacity: 0.35; }
svg .bar { fill: var(--tone); }
table { border-collapse: collapse; width: 100%; font-size: 0.875rem; font-variant-numeric: tabular-nums; }
th, td { padding: 0.4rem 0.65rem; text-align: center; }
th:first-child { text-align: left; }
thead th { color: var(--soft); }
tbody th { font-weight: 400; }
tbody tr { border-top: 1px solid var(--line); }
td { white-space: nowrap; }
td[class] { background: var(--wash); color: var(--tone); }
td.wraps { white-space: normal; text-align: left; width: 30%; }
`;
