// A page of cards, and the answer key.

#import "parts.typ": *
#import "squares.typ": *

#let named(card) = [#text(size: 1.12em, card.box) \ #small(card.rule)]
#let equation(working, answer) = grid(columns: (1fr, auto, auto), gutter: 0.5em, align: horizon, answer-line(working), text(size: 1.3em)[=], answer-box(answer))

// In large print a card is a wide strip: its parts go side by side.
#let arrange(large, heading, picture, work) = if large {
  grid(columns: (auto, 1fr), rows: (auto, 1fr), column-gutter: 1em, align: horizon, grid.cell(colspan: 2, heading), picture, work)
} else {
  grid(columns: 100%, rows: (auto, 1fr, auto), align: (_, y) => if y == 1 { center + horizon } else { left }, heading, picture, work)
}

#let indented(body) = pad(left: 1.9em, body)

#let running(section, words, cell) = grid(
  columns: (1fr, 2.2em, 3.9em),
  rows: (1.6em,) + (cell * 1.1,) * section.rows.len(),
  align: (left + horizon, center + horizon, center + horizon),
  stroke: (_, y) => if y > 0 { (bottom: hair) },
  [], [], fitted(small(words.so_far)),
  ..section.rows.enumerate().map(((row, (name, points))) => (
    fitted(text(size: 0.88em, name)),
    text(size: 1.1em, if row > 0 { "+" } + str(points)),
    answer-box(if row == 0 { str(points) }, width: 3.5em, height: cell * 0.92),
  )).flatten(),
)

#let sheet-to-finish(card, words, large) = {
  let longest = calc.max(..card.sections.map(section => section.rows.len()))
  let row = calc.min(12.5mm, if large { 112mm } else if longest > 8 { 180mm } else { 90mm } / (longest + 1.85))
  let side = if large { 11mm } else { 8.5mm }
  let section(it) = {
    indented(text(size: 1.12em, it.title))
    if it.sum != none {
      squares(it.sum, side, height: row, labels: it.rows.map(row => row.at(0)) + (it.title,))
    } else { running(it, words, row) }
  }
  let bonus = if card.bonus != "" {
    small(card.bonus)
    grid(columns: (1fr, auto), gutter: 0.4em, align: horizon, words.bonus, answer-box([]), small(card.missing), answer-box([]))
  }
  let total = squares(card.total_sum, side, height: side * 1.15, labels: card.parts + (words.total,))
  let sections = card.sections.map(section)
  if large {
    grid(columns: (1fr, 1fr), rows: (auto, 1fr), gutter: 1.2em, align: (_, y) => if y > 0 { horizon } else { top }, ..sections, ..([],) * (2 - sections.len()), bonus, total)
  } else {
    grid(columns: (1fr,) * 3, gutter: 1.1em, ..sections, [#bonus #v(1.4em) #total])
  }
}

#let tick(label) = box(grid(columns: 2, gutter: 0.3em, align: horizon, square(size: 1em, stroke: 0.8pt), text(size: 0.85em, label)))

// Rows of equal length. Each piece is to scale, beyond the room that its label needs.
#let bars(drawing) = stack(..drawing.rows.zip(drawing.shares).map(((row, shares)) => grid(
  columns: shares.map(share => (share + 0.1) * 1fr),
  rows: 1.25em,
  align: center + horizon,
  stroke: 0.6pt,
  ..row,
)))

#let exercise(card) = block(height: 100%, width: 100%, pad(left: 2.6em, align(horizon, {
  let gap = answer-box([], width: calc.max(3.9, card.digits * 0.95) * 1em, height: 2em)
  if card.bars != none {
    grid(columns: (1fr, 5em, auto), gutter: 0.6em, align: horizon, card.before, bars(card.bars), gap)
  } else if card.is_in_words {
    grid(columns: (1fr, auto), gutter: 0.6em, align: horizon, card.before, gap)
  } else {
    fitted(grid(columns: 3, gutter: 0.4em, align: horizon, text(size: 1.35em, card.before), gap, text(size: 1.35em, card.after)))
  }
})))

// The story, squared paper for the calculation, and the answer: a sentence to finish, or a line.
#let problem(card, words, large) = grid(
  columns: 100%,
  rows: (auto, auto, 1fr, auto),
  row-gutter: 0.45em,
  indented(card.story),
  if card.bars != none { bars(card.bars) },
  align(center + horizon, squared-paper(if large { 9mm } else { 7mm })),
  if card.sentence.len() > 0 {
    let (before, after) = card.sentence
    fitted(grid(columns: 3, align: horizon, before, answer-box([], width: 3.4em, height: 2em), after))
  } else {
    grid(columns: (auto, 1fr), gutter: 0.4em, align: bottom, small(words.answer), answer-line([], height: 1.9em))
  },
)

// A wide calculation goes below the card's number, and a narrow one beside it.
#let written-card(card, extent, large) = pad(
  ..if extent.at(0) > 9 and not large { (top: 1.7em, bottom: 0.3em) } else { (left: 1.9em, y: 0.3em) },
  fitted-squares(card.sum, extent, if large { 13mm } else { 9.5mm }),
)

#let draw(card, words, large) = {
  let size = if large { 15.5mm } else { 11.5mm }
  let arrange = arrange.with(large)
  if card.card == "hand" {
    let example = if card.answer != "" { place(top + right, small(words.example)) }
    arrange(example + indented(named(card)), dice(card.dice, size: size, lit: card.lit), equation(card.working, card.answer))
  } else if card.card == "exercise" {
    exercise(card)
  } else if card.card == "problem" {
    problem(card, words, large)
  } else if card.card == "group" {
    let picture = dice(card.dice, size: if card.dice.len() > 5 { size * 0.8 } else { size })
    let work = if card.is_product {
      grid(columns: (1fr, auto, 1fr, auto, auto), gutter: 0.5em, align: horizon, answer-line([]), text(size: 1.3em, words.times), answer-line([]), text(size: 1.3em)[=], answer-box([]))
    } else { equation([], []) }
    arrange([], if large { box(width: 100mm, indented(align(center, picture))) } else { picture }, work)
  } else if card.card == "best" {
    let options = card.options.map(name => (fitted(name), equation([], []))).flatten()
    arrange([], dice(card.dice, size: 13mm), grid(columns: (5.6em, 1fr), gutter: 0.55em, align: horizon, ..options))
  } else if card.card == "missing" {
    arrange(indented(named(card)), dice(card.dice, size: size * 1.15), grid(columns: (1fr, auto), gutter: 0.6em, align: bottom, answer-line([], height: 1.5em), text(size: 1.2em, card.points)))
  } else if card.card == "check" {
    let verdict = grid(columns: 2, gutter: 0.6em, align: left + horizon, stack(spacing: 0.45em, tick(words.right), tick(words.wrong)), answer-box([]))
    if card.sum != none {
      grid(columns: (1fr, auto), rows: 1fr, gutter: 1em, align: horizon, indented(fitted-squares(card.sum, extent-of((card.sum,)), 10mm)), verdict)
    } else {
      arrange(indented(named(card)), dice(card.dice, size: size), grid(columns: (1fr, auto), align: center + horizon, text(size: 1.35em, written(str(card.written))), verdict))
    }
  } else { sheet-to-finish(card, words, large) }
}

#let exercises(sheet) = {
  set text(size: if sheet.large { 15pt } else { 11.5pt })
  let words = sheet.words
  let field(label, value) = grid(columns: (auto, 1fr), gutter: 0.4em, align: bottom, text(size: 11pt, label), box(width: 100%, height: 20pt, stroke: if value == "" { (bottom: dotted) }, fitted(text(size: 15pt, value))))
  let across = sheet.across
  let sums = sheet.cards.filter(card => card.card == "written").map(card => card.sum)
  let is-mixed = sums.len() > 0 and sums.len() < sheet.cards.len()
  let is-dense = sheet.cards.len() > 20 or is-mixed
  // Among mental calculations, a written one gets the height that its squares need.
  let height(cards) = if is-mixed and cards.first().card == "written" { calc.max(3.5, extent-of(sums).at(1) * 0.7) * 1fr } else { 1fr }
  let cell((at, card)) = block(width: 100%, height: 100%, radius: 7pt, stroke: hair, inset: (x: 0.6em, y: if is-dense { 0.1em } else { 0.6em }), {
    place(left + if card.card == "exercise" { horizon } else { top }, dy: if is-mixed and card.card == "written" { 0.4em } else { 0em }, circle(radius: 0.72em, stroke: 0.7pt, inset: 0pt, align(center + horizon, text(size: 0.85em, str(at + 1)))))
    if card.card == "written" { written-card(card, extent-of(sums), sheet.large) } else { draw(card, words, sheet.large) }
  })
  grid(
    columns: 100%,
    rows: (auto, auto, auto, 1fr),
    row-gutter: 9pt,
    grid(columns: (1fr, 55mm), gutter: 6mm, field(words.name, sheet.name), field(words.date, "")),
    pad(top: 3pt, title(sheet.title)),
    sheet.instruction,
    grid(columns: (1fr,) * across, rows: sheet.cards.chunks(across).map(height), gutter: 2.6mm, ..sheet.cards.enumerate().map(cell)),
  )
}

// A score sheet, with each answer where the child writes it.
#let finished-sheet(card, words) = {
  set text(size: 10pt)
  let answer(number) = box(width: 2.6em, inset: 0.25em, radius: 2pt, stroke: 0.6pt, align(right, [#number]))
  let term(at, points) = pad(right: 0.25em, if at > 0 { "+ " } + str(points))
  let lines(..cells) = grid(rows: 1.5em, column-gutter: 0.3em, align: (x, _) => horizon + if x == 0 { left } else { right }, ..cells)
  let in-columns(part, name) = squares(part.sum, 5mm, height: 4.9mm, labels: part.rows.map(row => row.at(0)) + (name,), has-boxes: false)
  let so-far(part) = lines(
    columns: (1fr, auto, auto),
    grid.cell(colspan: 3, align: right + horizon, fitted(small(words.so_far))),
    ..part.rows.enumerate().map(((at, (label, points))) => (fitted(label), term(at, points), answer(part.so_far.at(at)))).flatten(),
  )
  let section(part) = {
    fitted(part.title)
    if part.sum != none { in-columns(part, part.title) } else { so-far(part) }
  }
  let bonus = if card.bonus != "" {
    lines(columns: (1fr, auto), rows: (1.5em, auto), words.bonus, answer(card.bonus_points), small(card.missing), answer(card.missing_points))
  }
  grid(columns: (1fr, 1fr, 0.9fr), gutter: 0.9em, ..card.sections.map(section), [#bonus #in-columns(card.total, words.total)])
}

// A score sheet needs the whole width of the page.
#let key-columns(sheet) = if sheet.keys.any(one => one.entries.any(entry => type(entry) != str and "sections" in entry)) { 1 } else { 2 }

#let key(sheet) = {
  set text(size: 11pt)
  place(top, float: true, scope: "parent", title(sheet.title))
  for one in sheet.keys {
    block(breakable: false, width: 100%, below: 1.6em, {
      grid(columns: (1fr, auto), gutter: 0.6em, align: bottom, fitted(text(size: 13pt, one.title)), text(font: "DejaVu Sans Mono", size: 7.5pt, one.code))
      line(length: 100%, stroke: hair)
      let has-squares(entry) = type(entry) != str and "result" in entry
      let entries = one.entries.enumerate(start: 1)
      let lines = entries.filter(((_, entry)) => not has-squares(entry))
      enum(numbering: "1)", spacing: 0.8em, ..lines.map(((at, entry)) => enum.item(at, if type(entry) == str { entry } else { finished-sheet(entry, one.words) })))
      grid(columns: (1fr, 1fr), gutter: 0.9em, ..entries.filter(((_, entry)) => has-squares(entry)).map(((at, entry)) => {
        fitted[#at) #h(0.3em) #entry.result]
        fitted(squares(entry.sum, 4.8mm, height: 4.8mm, has-boxes: false))
      }))
    })
  }
}
