// The blank score sheet, and the rules.

#import "parts.typ": *

#let score-sheet(sheet) = {
  set text(size: if sheet.large { 14pt } else { 11.5pt })
  let label(row) = if row.face > 0 {
    fitted(grid(columns: 2, gutter: 0.6em, align: horizon, die(row.face, size: 1.7em), row.name))
  } else {
    stack(spacing: 3pt, fitted(row.name), ..if row.note != "" { (text(size: 7.5pt, row.note),) })
  }
  let is-heavy(y) = sheet.rows.at(y).is_sum
  grid(
    columns: 100%,
    rows: (auto, 1fr),
    gutter: 10pt,
    title(sheet.title),
    grid(
      columns: (if sheet.players > 6 { 36mm } else { 48mm },) + (1fr,) * sheet.players,
      rows: (1.5fr,) + (1fr,) * (sheet.rows.len() - 1),
      align: left + horizon,
      inset: (x: 0.4em),
      stroke: (_, y) => (x: 0.7pt, top: if is-heavy(y) or is-heavy(y - 1) { 1.4pt } else { hair }, bottom: if y == sheet.rows.len() - 1 { 1.4pt }),
      ..sheet.rows.map(row => (label(row),) + ([],) * sheet.players).flatten(),
    ),
  )
}

#let rules(sheet) = {
  let boxes = sheet.upper + sheet.lower
  set text(size: if boxes.len() > 15 { 9.5pt } else if sheet.large { 12.5pt } else { 11pt })
  let row(box) = ([#text(size: 1.1em, box.name) \ #text(size: 0.8em, box.rule)], dice(box.dice, size: 1.9em, lit: box.lit), fitted(box.working))
  let bonus = if sheet.bonus != "" { (grid.cell(colspan: 3, sheet.bonus),) } else { () }
  grid(
    columns: 100%,
    rows: (auto, auto, 1fr),
    gutter: 12pt,
    title(sheet.title),
    enum(spacing: 0.7em, ..sheet.steps),
    grid(
      columns: (1fr, auto, 43mm),
      rows: (1fr,) * sheet.upper.len() + (1fr,) * bonus.len() + (1.25fr,) * sheet.lower.len(),
      align: (left + horizon, horizon, right + horizon),
      inset: (x: 0.3em),
      stroke: (top: hair),
      ..sheet.upper.map(row).flatten(), ..bonus, ..sheet.lower.map(row).flatten(),
    ),
  )
}
