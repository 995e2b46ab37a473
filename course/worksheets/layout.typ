// The look of the papers and of their key. The margins also suit US Letter.
#set page(paper: "a4", margin: (x: 20mm, top: 25mm, bottom: 22mm))
#set text(size: 11pt)
#show math.equation.where(block: false): box

#let faint = text.with(size: 9pt, fill: luma(35%))
#let rule(width) = box(width: width, stroke: (bottom: 0.5pt))
#let numbered(number, entry) = [#strong[#number.] #h(0.4em) #faint(entry.lesson)]

#let question(number, entry) = block(height: 1fr, width: 100%, {
  line(length: 100%, stroke: 0.3pt)
  block(numbered(number, entry))
  entry.text
  place(bottom, dy: -3mm, entry.blanks.map(name => [#name = #rule(1fr)]).join(h(1.5em)))
})

// Two questions a page, and an even number of pages, so that two papers never share a sheet.
#let paper(title, set-name, name, spare, entries) = {
  let pages = entries.enumerate(start: 1).chunks(2)
  let total = 2 * calc.ceil(pages.len() / 2)
  for index in range(total) {
    page(header: faint[#title · #set-name #h(1fr) #(index + 1) / #total], {
      if index == 0 {
        block(above: 0pt, below: 6mm)[#text(16pt, strong(title)) #h(1fr) #name #rule(85mm)]
      }
      if index < pages.len() {
        for (number, entry) in pages.at(index) { question(number, entry) }
      } else {
        faint(spare)
      }
    })
  }
}

#let key(title, note, body) = {
  set page(header: faint(title), numbering: "1")
  set text(size: 10pt)
  block(text(16pt, strong(title)))
  note
  body
}

#let answers(title, entries) = {
  heading(level: 2, title)
  for (number, entry) in entries.enumerate(start: 1) {
    block(breakable: false, width: 100%, below: 5mm, {
      block(fill: luma(93%), inset: 5pt, width: 100%, below: 2.5mm, {
        [#strong[#number.] #h(0.4em) #entry.answers.join(h(1.5em)) #h(1fr)]
        box(faint(title))
      })
      entry.working
      set text(size: 9pt)
      let rows = entry.mistakes.chunks(2).map(row => ("✗", ..row)).flatten()
      grid(columns: (auto, auto, 1fr), column-gutter: (0.5em, 1.2em), row-gutter: 0.65em, ..rows)
    })
  }
}
