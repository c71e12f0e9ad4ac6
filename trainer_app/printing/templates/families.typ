// The report and the notice for a pupil's parents.

#import "parts.typ": *

// Ten questions, of which the full dots were right.
#let ten-dots(right) = {
  let dot(at) = circle(radius: 4mm, stroke: 1pt, fill: if at < right { luma(50) })
  let five(from) = stack(dir: ltr, spacing: 1.5mm, ..range(from, from + 5).map(dot))
  stack(dir: ltr, spacing: 4mm, five(0), five(5))
}

#let chart(rows) = grid(
  columns: (1fr, auto, auto),
  column-gutter: 4mm,
  row-gutter: 5mm,
  align: (left + horizon, horizon, right + horizon),
  ..rows.map(row => (
    [#if row.name != "" [#row.name \ ] #text(size: 10pt, fill: soft, row.days)],
    ten-dots(row.dots),
    row.figure,
  )).flatten(),
)

#let report-text(sheet) = {
  set par(leading: 0.6em)
  // A calculation is never cut at the end of a line.
  show regex("\\d+( [\\p{Sm}·:] \\d+)+"): box
  let part(heading, body) = block(above: 2.2em, {
    block(below: 1em, text(size: 1.15em, heading))
    body
  })
  text(fill: soft, sheet.title)
  block(above: 0.9em, below: 0.9em, fitted(text(size: 30pt, sheet.name)))
  block(below: 2.2em, small(sheet.period))
  list(spacing: 1.2em, tight: false, ..sheet.sentences)
  if sheet.chart.len() > 0 {
    part(sheet.chart_title, {
      chart(sheet.chart)
      if sheet.chart_note != "" { block(above: 1em, small(sheet.chart_note)) }
    })
  }
  block(above: 2.2em, width: 100%, inset: 1em, radius: 9pt, stroke: 0.9pt, part(sheet.at_home, sheet.idea))
  if sheet.comment != "" { part(sheet.comment_title, sheet.comment) }
}

// A long comment makes the text smaller, so that the report stays on one page.
#let report(sheet) = pad(x: 6mm, top: 6mm, layout(room => {
  let at(size) = block(width: room.width, text(size: size * 1pt, report-text(sheet)))
  let fits(size) = measure(at(size)).height <= room.height - 6mm
  at(range(16, 8, step: -1).find(size => size == 9 or fits(size)))
}))

#let notice(sheet) = {
  // A server adds parts, and it all stays on one page.
  set text(size: calc.min(11.5, 18.5 - 0.92 * sheet.parts.len()) * 1pt)
  set par(leading: 0.6em)
  block(below: 1.2em, title(sheet.title))
  sheet.intro
  for (heading, body) in sheet.parts {
    block(above: 1.7em, below: 0.7em, text(size: 1.2em, heading))
    body
  }
  v(1fr)
  block(width: 100%, height: 28mm, inset: 0.8em, radius: 7pt, stroke: hair, sheet.contact)
}

#let invitation(sheet) = {
  set text(size: 14pt)
  set par(leading: 0.6em)
  grid(
    columns: (1fr, 72mm),
    gutter: 10mm,
    inset: (y: 4mm),
    align: horizon,
    stack(spacing: 6mm, title(sheet.title), drawing(sheet.animal, 22mm), fitted(text(size: 28pt, sheet.name)), sheet.intro),
    link(sheet.link, drawing(sheet.qr, 68mm)),
  )
  for (at, (heading, body)) in sheet.steps.enumerate() {
    block(above: 2.4em, grid(
      columns: (15mm, 1fr),
      die(at + 1),
      [#block(below: 0.7em, text(size: 1.25em, heading)) #body],
    ))
  }
  v(1fr)
  block(width: 100%, inset: 0.8em, radius: 7pt, stroke: hair, {
    for note in sheet.notes { block(below: 0.9em, text(size: 10.5pt, note)) }
    let lines = sheet.link.clusters().chunks(100).map(array.join)
    link(sheet.link, text(font: "DejaVu Sans Mono", size: 7.5pt, lines.join(linebreak())))
  })
}
