export const STYLE = `
:root { color-scheme: light dark;
  --page: light-dark(#f6f7f9, #0f1217); --card: light-dark(#fff, #181c23); --line: light-dark(#d9dee5, #323a46);
  --ink: light-dark(#1b212b, #e3e8ef); --quiet: light-dark(#5a6575, #9aa6b6); --link: light-dark(#0a58c2, #7db5ff);
  --tone: var(--quiet); --mono: ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace }
.conforms { --tone: light-dark(#137039, #5ad187) }
.known-divergence { --tone: light-dark(#6a45c2, #b9a2ff) }
.new-divergence { --tone: light-dark(#bd1f2b, #ff8b8b) }
.not-run { --tone: light-dark(#8a5700, #f0bb55) }
.skipped, .none { --tone: var(--quiet) }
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
h3 code { display: block }
a { color: var(--link) }
code, .message { font: .8rem/1.45 var(--mono) }
h3 code { font-size: .9rem; font-weight: 600 }
:focus-visible { outline: 2px solid var(--link); outline-offset: 2px }
.quiet, .time, .absent { color: var(--quiet); font-size: .85rem; font-weight: 400 }
.absent { font-style: italic }
.text { white-space: pre-wrap }
.links a { margin-right: .5rem; font-size: .85rem; display: inline-block }
.tally { display: flex; flex-wrap: wrap; gap: .6rem; margin: 1rem 0 0; padding: 0; list-style: none }
.tally li { min-width: 8.5rem; padding: .4rem .9rem; border-radius: 8px; color: var(--tone); background: color-mix(in srgb, var(--tone) 10%, transparent) }
.tally b { display: block; font-size: 1.5rem; line-height: 1.2 }
.tally .none { background: none; box-shadow: inset 0 0 0 1px var(--line) }
.badge { display: inline-block; padding: 0 .55rem; border-radius: 1rem; font-size: .78rem; font-weight: 600; white-space: nowrap; color: var(--tone); background: color-mix(in srgb, var(--tone) 13%, transparent) }
.cards { display: grid; gap: 0 .8rem; grid-template-columns: repeat(auto-fill, minmax(min(100%, 30rem), 1fr)) }
.card { margin-bottom: .8rem; padding: .8rem 1rem; background: var(--card); border: 1px solid var(--line); border-left: 4px solid var(--tone); border-radius: 8px }
.card p { margin: .35rem 0 }
.remarks { padding-left: 1.2rem }
form { position: sticky; top: 0; z-index: 1; display: flex; flex-wrap: wrap; align-items: center; gap: .4rem 1rem; margin-top: 1.5rem; padding: .7rem 0; background: var(--page); border-bottom: 1px solid var(--line) }
form output { flex: 1; color: var(--quiet); white-space: nowrap }
nav a { margin-left: .6rem }
input[type=search], select { padding: .3rem .5rem; font: inherit; color: inherit; background: var(--card); border: 1px solid var(--quiet); border-radius: 6px }
summary { cursor: pointer }
.scenario { background: var(--card); border: 1px solid var(--line); margin-top: -1px }
.scenario > summary { padding: .35rem .8rem }
.scenario > summary .badge { min-width: 8.6rem; margin-right: .4rem; text-align: center }
.scenario > :not(summary) { margin: .6rem 1rem }
.time { float: right }
dl { display: grid; grid-template-columns: max-content 1fr; gap: .1rem 1rem; font-size: .9rem }
dt { font-weight: 600 } dd { margin: 0 }
.switches label { margin-right: 1rem; white-space: nowrap }
.wide { overflow-x: auto }
table { width: 100%; min-width: 46rem; border-collapse: collapse }
th, td { padding: .2rem .6rem; text-align: left; vertical-align: top }
thead th { color: var(--quiet); font-size: .8rem; border-bottom: 1px solid var(--line) }
.claims { background: var(--card); border: 1px solid var(--line) }
.claims :is(td, th) { padding: .4rem .7rem; border-bottom: 1px solid var(--line) }
.claims th { white-space: nowrap }
.claims .quiet { display: block }
.claims td:last-child { width: 34% }
.comparison, .diagram { table-layout: fixed }
.comparison th:first-child { width: 5rem; font-size: .85rem }
.comparison tr:not(.differs) .message, .setup .message { color: var(--quiet) }
.differs { background: color-mix(in srgb, var(--tone) 7%, transparent) }
mark { padding: 0 .1em; border-radius: 3px; color: inherit; font-weight: 700; background: color-mix(in srgb, var(--tone) 24%, transparent); box-shadow: 0 2px 0 var(--tone) }
.diagram thead th:first-child { width: 38%; padding: 0 }
.diagram tbody th { padding: .35rem .6rem; font-size: .88rem; background: var(--page) }
.diagram td { vertical-align: middle }
.names { display: flex; color: var(--ink); font-size: .9rem } .names span { flex: 1; text-align: center }
.lanes { --lane: calc(100% / var(--lanes)); padding: .15rem 0 .4rem;
  background: linear-gradient(90deg, transparent calc(50% - 1px), var(--line) 0 calc(50% + 1px), transparent 0) 0 0 / var(--lane) 100% }
.arrow { position: relative; display: block; margin-left: calc((var(--from) + .5) * var(--lane)); width: calc(var(--span) * var(--lane));
  border-bottom: 1.5px solid; font-size: .72rem; text-align: center; white-space: nowrap }
.arrow::after { content: ""; position: absolute; bottom: -5px; border: 4px solid transparent }
.right::after { right: -4px; border-left: 8px solid } .left::after { left: -4px; border-right: 8px solid }
.request { color: var(--link); font-weight: 600 }
.world { border-bottom-style: dashed } .asked, .missing { border-bottom-style: dotted }
.missing { text-decoration: line-through }
.differs .arrow { color: var(--tone); font-weight: 600 }
.bytes, .setup { display: none }
.scenario:has(.show-bytes:checked) .bytes { display: block; color: var(--quiet); font-size: .72rem }
.scenario:has(.show-setup:checked) .setup { display: table-row-group }
`;
