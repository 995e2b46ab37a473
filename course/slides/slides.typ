// How text is set on a slide, both when it is measured and when it is drawn.
#let on-slide(body) = {
  set text(top-edge: 0.98em, bottom-edge: -0.32em, hyphenate: false)
  set par(leading: 0pt)
  show raw: set text(size: 1.25em)
  show math.equation: set text(size: 1.15em, top-edge: "bounds", bottom-edge: "bounds")
  show math.equation.where(block: true): set par(leading: 0.5em)
  show math.equation.where(block: false): box
  body
}

// A boxed formula is an equation within another, and must not be enlarged twice.
#let plain-boxed = boxed
#let boxed(body) = plain-boxed(text(size: 1em / 1.15, body))

// The width of `body` in ems, and its height on one line and in each narrower column of `rungs`.
#let gauge(body, rungs) = context {
  let body = text(size: 10pt, on-slide(body))
  let (width, height) = measure(body)
  let narrower = rungs.filter(rung => rung * 10pt < width)
  let heights = narrower.map(rung => measure(body, width: rung * 10pt).height)
  metadata((width, ..heights, height).map(length => length / 10pt))
}

#let at(x, y, width, height, body: none, fill: none) = place(
  dx: x * 1pt,
  dy: y * 1pt,
  block(width: width * 1pt, height: height * 1pt, fill: fill, body),
)

#let slide(paper, body) = block(width: 960pt, height: 540pt, fill: paper, body)

#let explained(slide, notes) = {
  let small = scale(48%, reflow: true, slide)
  block(breakable: false, above: 2em, align(center, box(stroke: 0.5pt + gray, outset: 1pt, small)))
  show math.equation: set text(size: 1.15em)
  notes
}
