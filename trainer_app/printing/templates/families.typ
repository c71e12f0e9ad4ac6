// The report and the notice for a pupil's parents.

#import "parts.typ": *

#let sign(state) = box(width: 0.9em, height: 0.9em, baseline: 0.1em, align(center + horizon, {
  if state == "mastered" { circle(radius: 0.4em, fill: black) }
  if state == "in_progress" { circle(radius: 0.37em, stroke: 0.9pt) }
  if state == "fragile" { polygon(stroke: 0.9pt, (0em, 0em), (0.8em, 0em), (0.4em, 0.7em)) }
  if state == "unseen" { circle(radius: 0.05em, fill: soft) }
}))

#let fact-table(it) = {
  it.title
  let numbers = range(1, 11).map(number => text(size: 0.85em, str(number)))
  grid(
    columns: (7.2mm,) * 11,
    rows: 7.2mm,
    align: center + horizon,
    stroke: (x, y) => if x > 0 and y > 0 { hair },
    [], ..numbers,
    ..it.states.enumerate().map(((row, states)) => (numbers.at(row), ..states.map(sign))).flatten(),
  )
}

#let report(sheet) = {
  set text(size: 11.5pt)
  set par(spacing: 0.9em)
  set block(spacing: 1.3em)
  small(sheet.title)
  fitted(text(size: 24pt, sheet.name))
  block(width: 100%, inset: 1em, radius: 7pt, stroke: 0.9pt, sheet.sentences.map(par).join())
  table(
    columns: (1fr, auto, 42mm),
    align: (left, center, left),
    inset: 0.55em,
    stroke: (bottom: hair),
    ..sheet.header.map(small),
    ..sheet.skills.map(skill => (skill.name, skill.counts, [#sign(skill.state) #sheet.states.at(skill.state)])).flatten(),
  )
  block(above: 0.6em, small(sheet.left_out))
  grid(columns: (1fr, 1fr), ..sheet.tables.map(fact-table))
  text(size: 0.85em, sheet.states.pairs().map(((state, name)) => [#sign(state) #name]).join(h(1.5em)))
  block(text(size: 1.2em, sheet.at_home))
  sheet.tip
}

#let notice(sheet) = {
  set text(size: 11.5pt)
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
