#import "parts.typ": data, footer
#import "exercises.typ": exercises, key, key-columns
#import "cards.typ": cards
#import "families.typ": invitation, notice, report
#import "game.typ": rules, score-sheet
#import "table.typ": table-page

#set document(title: data.title, date: none)
#set text(font: "ABeeZee", lang: data.language, hyphenate: false)
#set par(leading: 0.45em)
#set block(spacing: 0.6em)

#let drawers = (exercises: exercises, key: key, score-sheet: score-sheet, rules: rules, report: report, cards: cards, notice: notice, invitation: invitation, table: table-page)

#for sheet in data.pages {
  page(
    paper: if data.paper == "letter" { "us-letter" } else { "a4" },
    flipped: sheet.at("is_wide", default: false),
    margin: (x: 13mm, top: 12mm, bottom: 15mm),
    columns: if sheet.page == "key" { key-columns(sheet) } else { 1 },
    footer: footer(sheet),
    drawers.at(sheet.page)(sheet),
  )
}
