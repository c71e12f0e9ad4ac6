// A page of cards, and the answer key.

#import "parts.typ": *

#let named(card) = [#text(size: 1.12em, card.box) \ #small(card.rule)]
#let equation(working, answer) = grid(columns: (1fr, auto, auto), gutter: 0.5em, align: horizon, answer-line(working), text(size: 1.3em)[=], answer-box(answer))

// In large print a card is a wide strip: its parts go side by side.
#let arrange(large, heading, picture, work) = if large {
  grid(columns: (auto, 1fr), rows: (auto, 1fr), column-gutter: 1em, align: horizon, grid.cell(colspan: 2, heading), picture, work)
} else {
  grid(columns: 100%, rows: (auto, 1fr, auto), align: (_, y) => if y == 1 { center + horizon } else { left }, heading, picture, work)
}

#let indented(body) = pad(left: 1.9em, body)

// Digits in squares, with a row of small circles for the carries. A term of `none` is to be copied.
#let addition(labels, terms, result: none, places: 3, cell: 2.1em, row: 2.4em, carry-label: "", sum-label: "") = {
  let digits(number, style: it => it, top: hair) = {
    let shown = if number == none { () } else { str(number).clusters() }
    (("",) * (places - shown.len()) + shown).map(digit => grid.cell(stroke: (x: hair, bottom: hair, top: top), style(digit)))
  }
  let carry = circle(radius: cell * 0.33, stroke: dotted)
  grid(
    columns: (1fr, 1.1em) + (cell,) * places,
    rows: (cell * 0.85,) + (row,) * (terms.len() + 1),
    align: (x, _) => if x == 0 { right + horizon } else { center + horizon },
    small(carry-label), [], ..range(places).map(place => if place < places - 1 { carry }),
    ..terms.enumerate().map(((at, term)) => (fitted(text(size: 0.88em, labels.at(at, default: ""))), if at > 0 [+] else [], ..digits(term, style: text.with(size: 1.2em)))).flatten(),
    grid.hline(start: 1, stroke: 1.5pt),
    fitted(sum-label), [], ..digits(result, style: written, top: 1.5pt),
  )
}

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
  let section(it) = {
    indented(text(size: 1.12em, it.title))
    if card.in_columns and it.rows.len() > 1 {
      addition(it.rows.map(row => row.at(0)), it.rows.map(row => row.at(1)), row: row, carry-label: words.carries, sum-label: it.title)
    } else { running(it, words, row) }
  }
  let bonus = if card.bonus != "" {
    small(card.bonus)
    grid(columns: (1fr, auto), gutter: 0.4em, align: horizon, words.bonus, answer-box([]), small(card.missing), answer-box([]))
  }
  let total = addition(card.parts, card.parts.map(_ => none), carry-label: words.carries, sum-label: words.total)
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
  let gap = answer-box([], height: 2em)
  if card.terms.len() > 0 {
    let places = str(card.terms.sum()).len()
    align(center, box(width: 9em, addition((), card.terms, places: calc.max(3, places), cell: 2.1em, row: calc.min(2.4, 9 / (card.terms.len() + 1)) * 1em)))
  } else if card.bars != none and card.bars.rows.last() == ("?", "?") {
    grid(columns: (1fr, 5em, auto), gutter: 0.6em, align: horizon, card.before, bars(card.bars), gap)
  } else if card.bars != none {
    grid(columns: (1fr, auto), gutter: 0.6em, align: horizon, grid.cell(colspan: 2, card.before), bars(card.bars), gap)
  } else if card.is_in_words {
    grid(columns: (1fr, auto), gutter: 0.6em, align: horizon, card.before, gap)
  } else {
    fitted(grid(columns: 3, gutter: 0.4em, align: horizon, text(size: 1.35em, card.before), gap, text(size: 1.35em, card.after)))
  }
})))

#let draw(card, words, large) = {
  let size = if large { 15.5mm } else { 11.5mm }
  let arrange = arrange.with(large)
  if card.card == "hand" {
    let example = if card.answer != "" { place(top + right, small(words.example)) }
    arrange(example + indented(named(card)), dice(card.dice, size: size, lit: card.lit), equation(card.working, card.answer))
  } else if card.card == "exercise" {
    exercise(card)
  } else if card.card == "group" {
    let picture = dice(card.dice, size: if card.dice.len() > 5 { size * 0.8 } else { size })
    let work = if card.is_product {
      grid(columns: (1fr, auto, 1fr, auto, auto), gutter: 0.5em, align: horizon, answer-line([]), text(size: 1.3em)[×], answer-line([]), text(size: 1.3em)[=], answer-box([]))
    } else { equation([], []) }
    arrange([], if large { box(width: 100mm, indented(align(center, picture))) } else { picture }, work)
  } else if card.card == "best" {
    let options = card.options.map(name => (fitted(name), equation([], []))).flatten()
    arrange([], dice(card.dice, size: 13mm), grid(columns: (5.6em, 1fr), gutter: 0.55em, align: horizon, ..options))
  } else if card.card == "missing" {
    arrange(indented(named(card)), dice(card.dice, size: size * 1.15), grid(columns: (1fr, auto), gutter: 0.6em, align: bottom, answer-line([], height: 1.5em), text(size: 1.2em, card.points)))
  } else if card.card == "check" {
    let verdict = grid(columns: 2, gutter: 0.6em, align: left + horizon, stack(spacing: 0.45em, tick(words.right), tick(words.wrong)), answer-box([]))
    if card.terms.len() > 0 {
      let places = calc.max(3, str(card.written).len())
      grid(columns: (1fr, auto), rows: 1fr, gutter: 1em, align: horizon, addition((), card.terms, result: card.written, places: places, cell: 2em, row: if large { 1.6em } else { 2.15em }), verdict)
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
  let is-dense = sheet.cards.len() > 20
  let cell((at, card)) = block(width: 100%, height: 100%, radius: 7pt, stroke: hair, inset: (x: 0.6em, y: if is-dense { 0.1em } else { 0.6em }), {
    place(left + if card.card == "exercise" { horizon } else { top }, circle(radius: 0.72em, stroke: 0.7pt, inset: 0pt, align(center + horizon, text(size: 0.85em, str(at + 1)))))
    draw(card, words, sheet.large)
  })
  grid(
    columns: 100%,
    rows: (auto, auto, auto, 1fr),
    row-gutter: 9pt,
    grid(columns: (1fr, 55mm), gutter: 6mm, field(words.name, sheet.name), field(words.date, "")),
    pad(top: 3pt, title(sheet.title)),
    sheet.instruction,
    grid(columns: (1fr,) * across, rows: (1fr,) * calc.ceil(sheet.cards.len() / across), gutter: 2.6mm, ..sheet.cards.enumerate().map(cell)),
  )
}

// The card of a sheet to finish, small, with each answer where the child writes it.
#let finished-sheet(card, words) = {
  set text(size: 7.5pt)
  let answer(number) = box(width: 2.6em, inset: 0.25em, radius: 2pt, stroke: 0.6pt, align(right, [#number]))
  let term(at, points) = pad(right: 0.25em, if at > 0 { "+ " } + str(points))
  let lines(..cells) = grid(rows: 1.5em, column-gutter: 0.3em, align: (x, _) => horizon + if x == 0 { left } else { right }, ..cells)
  let carries(digits) = pad(right: 0.25em, digits.map(digit => box(width: 0.6em, align(center, small(digit)))).join())
  let in-columns(part, name) = lines(
    columns: (1fr, auto),
    fitted(small(words.carries)), carries(part.carries),
    ..part.rows.enumerate().map(((at, (label, points))) => (fitted(label), term(at, points))).flatten(),
    grid.hline(stroke: 0.6pt),
    fitted(name), answer(part.so_far.last()),
  )
  let so-far(part) = lines(
    columns: (1fr, auto, auto),
    grid.cell(colspan: 3, align: right + horizon, fitted(small(words.so_far))),
    ..part.rows.enumerate().map(((at, (label, points))) => (fitted(label), term(at, points), answer(part.so_far.at(at)))).flatten(),
  )
  let section(part) = {
    fitted(part.title)
    if card.in_columns and part.rows.len() > 1 { in-columns(part, part.title) } else { so-far(part) }
  }
  let bonus = if card.bonus != "" {
    lines(columns: (1fr, auto), rows: (1.5em, auto), words.bonus, answer(card.bonus_points), small(card.missing), answer(card.missing_points))
  }
  grid(columns: (1fr, 1fr, 0.9fr), gutter: 0.9em, ..card.sections.map(section), [#bonus #in-columns(card.total, words.total)])
}

#let key(sheet) = {
  set text(size: 9pt)
  place(top, float: true, scope: "parent", title(sheet.title))
  for one in sheet.keys {
    block(breakable: false, width: 100%, below: 1.6em, {
      grid(columns: (1fr, auto), gutter: 0.6em, align: bottom, fitted(text(size: 11pt, one.title)), text(font: "DejaVu Sans Mono", size: 7.5pt, one.code))
      line(length: 100%, stroke: hair)
      enum(spacing: 0.6em, ..one.entries.map(entry => if type(entry) == str { entry } else { finished-sheet(entry, one.words) }))
    })
  }
}
