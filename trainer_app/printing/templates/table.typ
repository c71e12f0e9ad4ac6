// A table for the teacher. A cell is its text and a smaller line under it.

#import "parts.typ": *

#let table-page(sheet) = {
  set text(size: 9pt)
  title(sheet.title)
  block(below: 1em, sheet.subtitle)
  table(
    columns: sheet.widths.map(width => width * 1fr),
    inset: 0.45em,
    stroke: hair,
    table.header(..sheet.header),
    ..sheet.rows.join(default: ()).map(((main, note)) => table.cell(breakable: false, {
      main
      if main != "" and note != "" { linebreak() }
      small(note)
    })),
  )
  for note in sheet.notes { block(above: 0.8em, small(note)) }
}
