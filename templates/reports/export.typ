// The PDF of a report. All its content arrives as JSON strings, which Typst never reads as markup.
#let report = json(bytes(sys.inputs.report))
#let muted = rgb("#566072")
#let colours = ("#c2362b", "#1f62c9", "#1b7a46", "#8a3fc0", "#a35a00", "#0b7480", "#b52a7c", "#626b12").map(rgb)
#let colour-of(classes) = {
  let name = classes.find(class => class.len() == 2 and class.starts-with("c"))
  if name == none { muted } else { colours.at(int(name.last())) }
}
#let badge(label, colour) = box(fill: colour, radius: 2pt, inset: (x: 2.5pt), outset: (y: 2pt), text(7pt, white, weight: "bold", label))

#let run((words, classes, badges)) = {
  let colour = colour-of(classes)
  for (label, own) in badges [#badge(label, colour-of(own)) ]
  let body = if "shared" in classes { strong(words) } else if "swapped" in classes { emph(words) } else { words }
  if "match" in classes {
    let dash = if "verbatim" in classes { "solid" } else if "edited" in classes { "dashed" } else { "dotted" }
    highlight(fill: colour.lighten(86%), underline(stroke: (paint: colour, dash: dash), offset: 2.5pt, body))
  } else if "left-out" in classes or "hidden-text" in classes {
    text(muted, body)
  } else { body }
}
#let paragraphs(each) = for (role, right-to-left, runs) in each {
  set text(dir: if right-to-left { rtl } else { ltr }, weight: if role == "heading" { "bold" } else { "regular" })
  pad(x: if role == "quotation" { 1.5em } else { 0em }, par(runs.map(run).join()))
}
#let listing(title, rows) = if rows.len() > 0 {
  heading(title)
  list(..rows.map(((name, detail)) => [#name #text(muted, detail)]))
}

#set document(title: "Originality report: " + report.name)
#set page(paper: "a4", margin: 2cm, footer: context text(8pt, muted)[
  Plagweb originality report: #report.name #h(1fr) #counter(page).display("1 of 1", both: true)
])
#set text(10.5pt)
#show heading: set text(12pt)
#show heading: set block(above: 1.6em, below: 0.9em)

#text(muted)[Originality report]

#text(20pt, weight: "bold", report.name)

#grid(columns: 2, gutter: 0.7em, ..report.facts.map(((name, value)) => (text(muted, name), value)).flatten())

#block(fill: luma(245), inset: 12pt, radius: 4pt, width: 100%)[
  #grid(columns: report.figures.len(), column-gutter: 2.5em, ..report.figures.map(((name, value)) => [
    #text(20pt, weight: "bold", value) \ #text(9pt, muted, name)
  ]))
  #report.summary #strong(report.gap)

  #text(muted)[A match shows where to look. It is not a finding of plagiarism.]
]

#if report.sources.len() > 0 {
  heading[Sources]
  grid(columns: (auto, 1fr, auto), gutter: 0.9em, ..report.sources.map(((number, colour, title, detail, share)) => (
    badge(str(number), colour-of((colour,))), [#title \ #text(9pt, muted, detail)], strong(share),
  )).flatten())
}

= What was searched
#list(..report.statement.map(((line, complete)) => if complete { line } else { strong(line) }))

#listing([What the matches mean], report.advice)

#if report.evidence.len() > 0 [
  = Evidence
  #text(9pt, muted)[In edited and paraphrased passages, *shared* words are bold and _swapped_ words italic.]
  #for each in report.evidence {
    table(
      columns: (1fr, 1fr), stroke: 0.5pt + luma(200), inset: 7pt,
      table.header(
        table.cell(colspan: 2, fill: luma(245), strong(each.title)),
        ..each.heads.map(head => text(9pt, muted, head)),
      ),
      paragraphs(each.essay), if each.withheld == "" { paragraphs(each.source) } else { text(muted, each.withheld) },
    )
  }
]

#listing([Flags], report.flags)
#listing([Left out of the figures], report.left_out)
#listing([Dismissed], report.dismissed)

#pagebreak()
= The text
#paragraphs(report.essay)
