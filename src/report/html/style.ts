export const STYLE = `
:root { color-scheme: light dark;
  --page: light-dark(#f6f7f9, #0f1217); --card: light-dark(#fff, #181c23); --line: light-dark(#d9dee5, #323a46);
  --ink: light-dark(#1b212b, #e3e8ef); --quiet: light-dark(#5a6575, #9aa6b6); --link: light-dark(#0a58c2, #7db5ff);
  --tone: var(--quiet); --mono: ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace }
.conforms { --tone: light-dark(#137039, #5ad187) }
.fixed { --tone: light-dark(#0b6b6b, #58d0c8) }
.effect { --tone: var(--quiet) }
.doubles, .destroys { --tone: light-dark(#bd1f2b, #ff8b8b) }
.alters, .bypasses, .sticks { --tone: light-dark(#8a5700, #f0bb55) }
.card.fixed .effect, .fixed + .effect { --tone: var(--quiet) }
.known-divergence { --tone: light-dark(#6a45c2, #b9a2ff) }
.new-divergence { --tone: light-dark(#bd1f2b, #ff8b8b) }
.not-run { --tone: light-dark(#8a5700, #f0bb55) }
.skipped, .none { --tone: var(--quiet) }
.grid { overflow-x: auto; font-size: .72rem } .grid table { border-collapse: collapse; width: auto; table-layout: auto }
.grid :is(th, td) { padding: 0 .2rem; border: 1px solid var(--line); white-space: nowrap; font-weight: 400; overflow-wrap: normal }
.grid th[scope=row] { position: sticky; left: 0; background: var(--page); text-align: right }
.grid th[scope=col] { vertical-align: bottom } .grid th span { writing-mode: vertical-rl; rotate: 180deg; padding: .3rem 0 }
.grid td[class] { background: color-mix(in srgb, var(--tone) 16%, var(--card)); text-align: center }
.grid td a { display: block; color: var(--tone); text-decoration: none }
.cells { list-style: none; padding: 0 } .cells li:not(:target) { display: none } .cells p { margin: .2rem 0 }
* { box-sizing: border-box }
[hidden] { display: none !important }
html { scroll-padding-top: 4.5rem }
body { margin: 0; background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
header, main { padding: 0 max(1rem, 50% - 39rem) 2rem }
header { padding-top: 1.5rem; padding-bottom: 1.5rem; background: var(--card); border-top: 6px solid var(--tone); border-bottom: 1px solid var(--line) }
header p { margin: 0; color: var(--quiet) }
.product { font-size: .8rem; font-weight: 600; letter-spacing: .08em; text-transform: uppercase }
h1 { margin: 0 0 .3rem; font-size: 2rem; color: var(--tone) }
h2 { margin: 1.8rem 0 .6rem; font-size: 1.2rem }
h3 { margin: 0; font-size: 1rem }
a { color: var(--link) }
code, pre, .comparison td, .row > :last-child { font: .8rem/1.45 var(--mono) }
h3 code { font-size: .9rem; font-weight: 600 }
:focus-visible { outline: 2px solid var(--link); outline-offset: 2px }
.quiet, .time, .absent { color: var(--quiet); font-size: .85rem; font-weight: 400 }
.absent { font-style: italic }
.text { white-space: pre-wrap }
.links > * { margin-right: .5rem; font-size: .85rem; display: inline-block }
.answers { margin: .8rem 0; gap: .25rem 1rem; font-size: 1rem }
.answers dd:not([class=""]) { color: var(--tone); font-weight: 600 }
.answers code { color: var(--ink); font-weight: 400; user-select: all }
.items { margin: .6rem 0; padding: 0; list-style: none } .items li { margin: .2rem 0 }
.warning { padding: .3rem .6rem; border-radius: 6px; font-size: .88rem; background: color-mix(in srgb, var(--tone) 10%, transparent) }
.conclusion { margin-top: 1.8rem; font-size: 1.1rem; font-weight: 600; color: var(--tone) }
.steps dt { font-weight: 400; color: var(--quiet); white-space: nowrap }
.tally { display: flex; flex-wrap: wrap; gap: .6rem; margin: 1rem 0 .6rem; padding: 0; list-style: none }
.tally li { padding: .2rem .8rem; border-radius: 8px; color: var(--tone); background: color-mix(in srgb, var(--tone) 10%, transparent) }
.tally .none { background: none; box-shadow: inset 0 0 0 1px var(--line) }
.badge { display: inline-block; padding: 0 .55rem; border-radius: 1rem; font-size: .78rem; font-weight: 600; white-space: nowrap; color: var(--tone); background: color-mix(in srgb, var(--tone) 13%, transparent) }
.cards { display: grid; gap: 0 .8rem; grid-template-columns: repeat(auto-fill, minmax(min(100%, 30rem), 1fr)) }
.card { margin-bottom: .8rem; padding: .8rem 1rem; background: var(--card); border: 1px solid var(--line); border-left: 4px solid var(--tone); border-radius: 8px }
.card p, .card > details { margin: .35rem 0 }
.card > details > summary { font-size: .88rem }
.cards { align-items: start }
section:not(:has(.card:not([hidden]))) { display: none }
:target { outline: 2px solid color-mix(in srgb, var(--link) 55%, transparent); outline-offset: -2px }
:is(h2, #new, #known):target { outline: 0 }
.badge a { color: inherit }
.remarks { padding-left: 1.2rem }
.remarks p { margin: 0 }
.command { display: flex; flex-wrap: wrap; align-items: baseline; gap: 0 .5rem }
.command span { width: 7.5rem }
.command code, pre { padding: .15rem .5rem; border-radius: 4px; background: var(--page) }
.command code { user-select: all }
pre { margin: .4rem 0; white-space: pre-wrap }
.filtered { min-height: 100vh }
form { position: sticky; top: 0; z-index: 1; display: flex; flex-wrap: wrap; align-items: center; gap: .3rem .8rem; padding: .6rem 0; background: var(--page); border-bottom: 1px solid var(--line) }
form output { flex: 1; color: var(--quiet); font-size: .85rem; white-space: nowrap }
nav a { margin-right: .6rem }
input[type=search], select { padding: .3rem .5rem; font: inherit; color: inherit; background: var(--card); border: 1px solid var(--quiet); border-radius: 6px }
input[type=search] { flex: 1 1 9rem; min-width: 0; max-width: 22rem }
summary { cursor: pointer }
.scenario { background: var(--card); border: 1px solid var(--line); margin-top: -1px }
.scenario > summary { padding: .35rem .8rem }
p.scenario { margin-bottom: 0; padding: .35rem .8rem .35rem 1.8rem }
p.scenario .badge, .scenario > summary .badge:first-child { min-width: 8.6rem; margin-right: .4rem; text-align: center }
details.scenario > :not(summary) { margin: .6rem 1rem }
.time { float: right }
dl { display: grid; grid-template-columns: fit-content(40%) minmax(0, 1fr); gap: .1rem 1rem; margin: .4rem 0; font-size: .88rem }
dt { font-weight: 600 } dd { margin: 0 }
table { border-collapse: collapse }
th, td { padding: .15rem .6rem; text-align: left; vertical-align: top }
thead th { color: var(--quiet); font-size: .8rem; white-space: nowrap; border-bottom: 1px solid var(--line) }
.claims { width: 100%; background: var(--card); border: 1px solid var(--line) }
.claims tr { border-bottom: 1px solid var(--line) }
.claims :is(td, th) { padding: .4rem .7rem }
.claims th { white-space: nowrap }
.claims .quiet { display: block }
.claims td:last-child { width: 34% }
.comparison { width: 100%; table-layout: fixed }
.comparison th { width: 5.6rem; padding-right: 0; font-size: .85rem; line-height: 1.35 }
.comparison tr:not(.differs) td, .ruled { color: var(--quiet) }
.breaches { margin: .4rem 0; font-size: .88rem }
.differs { background-color: color-mix(in srgb, var(--tone) 7%, transparent) }
.line { display: flex; gap: .3rem }
.line em { flex: none; width: 4.4rem; color: var(--quiet); font-style: normal }
mark { padding: 0 .1em; border-radius: 3px; color: inherit; font-weight: 700; background: color-mix(in srgb, var(--tone) 24%, transparent); box-shadow: 0 2px 0 var(--tone) }
.diagram { --width: 36%; --lane: calc(100% / var(--lanes)) }
.head, .row { display: grid; grid-template-columns: var(--width) minmax(0, 1fr); align-items: start; font-size: .85rem }
.names { display: flex; font-weight: 600 } .names span { flex: 1; text-align: center }
.head label { justify-self: end }
.step > :first-child { margin: 2px 0 0; padding: .3rem .6rem; font-size: .88rem; font-weight: 600; background: var(--page) }
.step > p:first-child { padding-left: 1.55rem }
.given > :first-child { font-weight: 400 }
.step > :is(.absent, .breaches, pre) { margin: .3rem 0 .3rem var(--width) }
.row { padding: .15rem 0; }
.row:is(.from, .to) { --lines: linear-gradient(90deg, transparent calc(50% - 1px), var(--line) 0 calc(50% + 1px), transparent 0);
  position: relative }
.row:is(.from, .to)::before { content: ""; position: absolute; inset: 0 auto 0 0; width: var(--width); background: var(--lines) 0 0 / var(--lane) 100% }
.row > b { padding-right: .8rem; text-align: right; color: var(--quiet) }
.row > i + b { position: absolute; clip-path: inset(50%) }
.row > div { padding-left: .85rem }
.row summary:has(.line) { display: block; padding-left: .85rem; position: relative }
.row summary:has(.line)::before { content: "▸"; position: absolute; left: 0 }
.row [open] > summary:has(.line)::before { content: "▾" }
.alice { --from: 0; --span: 1 } .bob { --from: 1; --span: 1 } .carol { --from: 1; --span: 2 }
.row > i { position: relative; display: flex; justify-content: center; margin-left: calc((var(--from) + .5) * var(--lane)); width: calc(var(--span) * var(--lane));
  border-bottom: 1.5px solid; font-size: .72rem; font-style: normal; white-space: nowrap }
.row > i::after { content: ""; position: absolute; bottom: -5px; right: -4px; border: 4px solid transparent; border-left: 8px solid }
:is(.to.alice, .from:not(.alice)) > i::after { right: auto; left: -4px; scale: -1 1 }
.from { color: var(--link) } .from > i { font-weight: 600 }
.world > i { border-bottom-style: dashed } :is(.asked, .other, .missing) > i { border-bottom-style: dotted }
.missing > i { text-decoration: line-through }
.differs > i { color: var(--tone); font-weight: 600 }
.bytes { width: 100%; margin: .2rem 0 .5rem; table-layout: fixed; color: var(--ink); background: var(--page); font-size: .75rem }
.bytes th:first-child { width: 4.2rem } .bytes th:nth-child(2) { width: calc(24ch + 1.2rem) }
.bytes td:first-child { color: var(--quiet) }
@media (max-width: 52rem) {
  h1 { font-size: 1.6rem }
  .tally { gap: .3rem; font-size: .85rem }
  .answers { display: block } .answers dd { margin-bottom: .3rem }
  form output { flex-basis: 100% }
  .card { padding: .6rem }
  details.scenario > :not(summary) { margin: .6rem .4rem }
  p.scenario .badge, .scenario > summary .badge:first-child { min-width: 0 }
  .scenario > summary .quiet { display: block }
  .time, .names, .row > i, .row::before, .claims thead { display: none }
  .diagram { --width: 0px }
  .head, .row, .line, .comparison, .comparison :is(tbody, tr, th, td), .claims, .claims :is(tbody, tr, th, td) { display: block }
  .row > b, .row > i + b { position: static; clip-path: none; font-size: .75rem; color: var(--quiet) }
  .world > b::after { content: ", world queue" }
  .comparison :is(th, td) { padding: .1rem .3rem } .comparison th:empty { display: none }
  .claims tr { padding: .4rem 0 } .claims :is(td, th) { padding: 0 .6rem } .claims td:last-child { width: auto }
  .bytes { font-size: .68rem } .bytes :is(th, td) { padding: .1rem .2rem; font-size: inherit }
  .bytes th:first-child { width: 2.9rem } .bytes th:nth-child(2) { width: calc(12ch + .4rem) }
}
`;
