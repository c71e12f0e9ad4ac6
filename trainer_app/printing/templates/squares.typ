// Squared paper, and a written calculation on it.

#import "parts.typ": *

#let ruling = 0.4pt + luma(175)

// As many squares as there is room for.
#let squared-paper(side) = layout(room => grid(
  columns: (side,) * calc.floor(room.width / side),
  rows: (side,) * calc.floor(room.height / side),
  stroke: ruling,
))

// `labels` stand to the left of the full rows. `has-boxes` frames the places to write in.
#let squares(sum, side, height: auto, labels: (), has-boxes: true) = {
  let height = if height == auto { side } else { height }
  let shift = if labels.len() > 0 { 1 } else { 0 }
  let digit = calc.min(side, height) * if has-boxes { 0.62 } else { 0.8 }
  let full-rows = range(sum.heights.len()).filter(row => sum.heights.at(row) == 1)
  let square((x, y, role, shown)) = grid.cell(x: x + shift, y: y, {
    if role == "carry" and has-boxes {
      place(center + horizon, rect(width: 74%, height: 80%, radius: height * 0.2, stroke: dotted))
    } else if role == "answer" or role == "working" and has-boxes {
      place(rect(width: 100%, height: 100%, stroke: if role == "answer" and has-boxes { 0.9pt } else { hair }))
    }
    if (x, y) in sum.crossed { place(line(start: (15%, 85%), end: (85%, 15%), stroke: 0.5pt)) }
    if shown != "" { text(size: digit * if role == "carry" { 0.72 } else { 1 }, style: if role == "given" { "normal" } else { "italic" }, shown) }
  })
  let rule((x, y, length, is-upright)) = if is-upright {
    grid.vline(x: x + shift, start: y, end: y + length, stroke: side * 0.06 + black)
  } else {
    grid.hline(y: y, start: x + shift, end: x + shift + length, stroke: side * 0.06 + black)
  }
  grid(
    columns: (1fr,) * shift + sum.widths.map(width => width * side),
    rows: sum.heights.map(share => share * height),
    align: center + horizon,
    stroke: (x, _) => if x >= shift and has-boxes { ruling },
    ..full-rows.zip(labels).map(((y, label)) => grid.cell(x: 0, y: y, align: right + horizon, inset: (right: 0.4em), fitted(text(size: 0.88em, label)))),
    ..sum.cells.map(square),
    ..sum.rules.map(rule),
  )
}

// The largest squares, up to `most`, with which a calculation of `extent` squares fits.
#let fitted-squares(sum, extent, most) = layout(room => {
  let side = calc.min(most, room.width / extent.at(0), room.height / extent.at(1))
  block(width: 100%, height: room.height, align(center + horizon, squares(sum, side)))
})

#let extent-of(sums) = (calc.max(..sums.map(sum => sum.widths.sum())), calc.max(..sums.map(sum => sum.heights.sum())))
