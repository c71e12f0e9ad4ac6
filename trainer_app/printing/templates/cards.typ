// Eight sign-in cards, with lines to cut along.

#import "parts.typ": *

#let card(it) = grid(
  columns: (1fr, 34mm),
  rows: (34mm, 1fr, auto),
  gutter: 3mm,
  align: horizon,
  stack(spacing: 2.5mm, drawing(it.animal, 13mm), fitted(text(size: 19pt, it.name)), fitted(small(it.class))),
  link(it.link, drawing(it.qr, 34mm)),
  grid.cell(colspan: 2, if it.code.len() > 0 { stack(dir: ltr, spacing: 4mm, ..it.code.map(svg => drawing(svg, 12mm))) }),
  grid.cell(colspan: 2, stack(spacing: 1.5mm, fitted(text(size: 8.5pt, it.note)), fitted(text(font: "DejaVu Sans Mono", size: 7.5pt, it.address)))),
)

#let cards(sheet) = grid(
  columns: (1fr, 1fr),
  rows: (1fr,) * 4,
  inset: (x: 5mm, y: 3.5mm),
  stroke: (paint: luma(100), thickness: 0.5pt, dash: "dashed"),
  ..sheet.cards.map(card),
)
