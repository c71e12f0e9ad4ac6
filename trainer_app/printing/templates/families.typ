// The report and the notice for a pupil's parents.

#import "parts.typ": *

#let sign(state) = box(width: 0.9em, height: 0.9em, baseline: 0.1em, align(center + horizon, {
  if state == "mastered" { circle(radius: 0.4em, fill: black) }
  if state == "in_progress" { circle(radius: 0.37em, stroke: 0.9pt) }
  if state == "fragile" { polygon(stroke: 0.9pt, (0em, 0em), (0.8em, 0em), (0.4em, 0.7em)) }
  if state == "unseen" { circle(radius: 0.05em, fill: soft) }
}))

#let fact-table(it) = {
  set text(size: 9.5pt)
  it.title
  let numbers = range(1, 11).map(number => text(size: 0.85em, str(number)))
  grid(
    columns: (5.4mm,) * 11,
    rows: 5.4mm,
    align: center + horizon,
    stroke: (x, y) => if x > 0 and y > 0 { hair },
    [], ..numbers,
    ..it.states.enumerate().map(((row, states)) => (numbers.at(row), ..states.map(sign))).flatten(),
  )
}

// Ten calculations, of which the full dots were right.
#let ten-dots(share, ink) = if share.dots == none { small(share.counts) } else {
  let dot(at) = circle(radius: 2mm, stroke: 0.7pt + ink, fill: if at < share.dots { ink })
  let five(from) = stack(dir: ltr, spacing: 0.7mm, ..range(from, from + 5).map(dot))
  grid(
    columns: 2,
    column-gutter: 2mm,
    row-gutter: 1.2mm,
    align: left + horizon,
    stack(dir: ltr, spacing: 1.8mm, five(0), five(5)), text(size: 15pt, str(share.dots)),
    text(size: 7.5pt, fill: soft, share.counts),
  )
}

#let before-and-after(sheet) = table(
  columns: (1fr, 60mm, 8mm, 60mm),
  align: left + horizon,
  inset: (x: 1mm, y: 1.4mm),
  stroke: (x: none, top: none, bottom: hair),
  [],
  ..sheet.halves.map(((name, days)) => [#name \ #small(days)]).intersperse([]),
  ..sheet.skills.map(skill => (
    [#skill.name #if skill.praise != "" [\ #text(size: 0.85em)[#sym.arrow.tr #skill.praise]]],
    ten-dots(skill.before, luma(120)),
    sym.arrow.r,
    ten-dots(skill.after, black),
  )).flatten(),
)

#let fluency(lines) = {
  set text(size: 9.5pt)
  set par(leading: 0.35em)
  let noted((body, note)) = [#body \ #text(size: 7.5pt, fill: soft, note)]
  table(
    columns: (auto, 1fr, auto),
    align: left + horizon,
    inset: (x: 1mm, y: 1.1mm),
    stroke: (x: none, top: none, bottom: hair),
    ..lines.map(it => (
      noted((it.name, it.conditions)),
      grid(columns: (13mm,) * it.results.len(), align: center, ..it.results.map(noted)),
      if it.rate == none [] else { noted(it.rate) },
    )).flatten(),
  )
}

#let topic-lines(topics) = block(text(size: 8.5pt, grid(
  columns: (1fr,) * 3,
  column-gutter: 4mm,
  row-gutter: 1.3mm,
  ..topics.map(((name, counts, state)) => grid(
    columns: (1fr, auto),
    gutter: 1mm,
    [#sign(state) #name], counts,
  )),
)))

// A fourth-year pupil's skills, topics and comment can together be more than a page holds.
#let shrunk-to-the-page(body) = layout(room => {
  let at(share) = block(width: room.width / share, body)
  let fits(share) = measure(at(share)).height * share <= room.height - 8mm
  let share = range(100, 60, step: -4).map(percent => percent / 100).find(fits)
  scale(share * 100%, reflow: true, at(share))
})

#let report-text(sheet) = {
  let part(heading) = block(above: 1.4em, below: 0.7em, text(size: 1.2em, heading))
  small(sheet.title)
  fitted(text(size: 24pt, sheet.name))
  if sheet.skills.len() > 0 {
    part(sheet.picture)
    before-and-after(sheet)
    if sheet.topics.len() > 0 {
      let legend = sheet.states.pairs().map(((state, name)) => [#sign(state) #name]).join(h(0.8em))
      block(above: 0.9em, [#sheet.topics_title #h(1fr) #text(size: 7.5pt, legend)])
      topic-lines(sheet.topics)
    }
    block(small(sheet.left_out))
  }
  if sheet.fluency.len() > 0 {
    part(sheet.fluency_title)
    fluency(sheet.fluency)
  }
  if sheet.comment != "" {
    part(sheet.comment_title)
    block(width: 100%, inset: 0.8em, radius: 7pt, stroke: 0.9pt, sheet.comment)
  }
  part(sheet.today)
  sheet.sentences.map(par).join()
  part(sheet.at_home)
  sheet.tip.map(par).join()
}

#let report(sheet) = {
  set text(size: 11pt)
  set par(spacing: 0.7em)
  shrunk-to-the-page(report-text(sheet))
  // The tables give way to a long comment: the report stays on one page.
  if sheet.tables.len() > 0 {
    block(above: 1.4em, height: 1fr, layout(room => if room.height >= 71mm {
      grid(columns: (64mm, 64mm, 1fr), ..sheet.tables.map(fact-table), align(horizon, text(
        size: 0.85em,
        sheet.states.pairs().map(((state, name)) => par[#sign(state) #name]).join(),
      )))
    }))
  }
}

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
