// What several pages draw. Text from the data is only ever shown as a string, never as markup.

#let data = json(bytes(sys.inputs.data))
#let soft = luma(60)
#let hair = 0.6pt + luma(100)
#let dotted = (paint: black, thickness: 0.8pt, dash: "dotted")

// Face 0 is a die to draw.
#let die(face, size: 11mm, faint: false) = {
  let ink = if faint { luma(160) } else { black }
  let edge = (paint: ink, thickness: size * 0.028, dash: if face == 0 { "dashed" })
  let radius = size * if face > 9 { 0.068 } else { 0.08 }
  box(width: size, height: size, radius: size * 0.17, stroke: edge, {
    for (x, y) in data.pips.at(str(face), default: ()) {
      place(top + left, dx: size * x / 100 - radius, dy: size * y / 100 - radius, circle(radius: radius, fill: ink))
    }
  })
}

#let dice(faces, size: 11mm, lit: (), across: 5) = grid(
  columns: calc.min(faces.len(), across),
  gutter: size * 0.14,
  ..faces.enumerate().map(((at, face)) => die(face, size: size, faint: lit.len() > 0 and at not in lit)),
)

// Shrinks its content rather than wrap or clip it.
#let fitted(body) = layout(room => {
  let ratio = calc.min(1, room.width / calc.max(measure(body).width, 1pt))
  scale(ratio * 100%, reflow: true, box(width: measure(body).width + 0.1pt, body))
})

#let drawing(svg, width) = image(bytes(svg), format: "svg", width: width)
#let small(body) = text(size: 0.79em, fill: soft, body)
#let written(body) = text(style: "italic", size: 1.3em, body)
#let answer-box(body, width: 3.9em, height: 2.5em) = box(width: width, height: height, radius: 4pt, stroke: 0.9pt, align(center + horizon, written(body)))
#let answer-line(body, height: 2.1em) = box(width: 100%, height: height, stroke: (bottom: dotted), inset: (bottom: 0.35em), align(center + bottom, written(body)))

#let title(body) = text(size: 19pt, body)

#let footer(sheet) = text(size: 8pt, fill: soft, {
  (sheet.at("footer", default: ""), sheet.at("mark", default: "")).filter(part => part != "").join(" · ")
  h(1fr)
  text(font: "DejaVu Sans Mono", fill: black, sheet.at("code", default: ""))
})
