# All rules are model-labelled. Its author saw neither the planner nor its prompts.
facts:
  - [open, closed]
  - [switched on, switched off]
  - [linty, lint-free]
  - [creased, smooth]
  - [blank, printed]
  - [uncured, cured]
  - [folded, unfolded]
  - [inked, uninked]

skills:
  open: open {thing}
  close: close {thing}
  switch_on: switch on {machine}
  remove_lint: take the lint off {item} with {tool}
  press: press the creases out of {item} with {machine}
  load_ink: spread ink from {container} on {thing}
  print: print the design on {item} through {stencil} with {tool}
  cure: cure the print on {item} with {machine}
  fold: fold {item}
  shake_out: shake out {item} to unfold it

lasting: [print, cure]

objects:
  t-shirt: [[linty, lint-free], [creased, smooth], blank, [folded, unfolded]]
  hoodie: [linty, [creased, smooth], blank, unfolded]
  tote bag: [lint-free, [creased, smooth], blank, [folded, unfolded]]
  apron: [lint-free, smooth, printed, [uncured, cured], unfolded]
  mesh screen: [[inked, uninked]]
  ink tub: [[open, closed]]
  bottle of screen cleaner: [closed]
  squeegee: []
  lint roller: []
  heat press: [[switched on, switched off]]
  conveyor dryer: [[switched on, switched off]]
  desk fan: [[switched on, switched off]]
  scissors: []
  masking tape: []
  shipping box: [[open, closed]]
  supply cabinet: [closed]

goals:
  facts: [lint-free, smooth, printed, cured, folded]
  stores:
    shipping box: [t-shirt, hoodie, tote bag]
    supply cabinet: [bottle of screen cleaner, scissors, masking tape]

devices:
  shut: { has: [closed] }
  skills:
    open:
      needs: { thing: { is: [ink tub, bottle of screen cleaner, shipping box, supply cabinet], has: [closed] } }
      effects: [{ of: "{thing}", makes: [open] }]
    close:
      needs: { thing: { is: [ink tub, bottle of screen cleaner, shipping box, supply cabinet], has: [open] } }
      effects: [{ of: "{thing}", makes: [closed] }]
    switch_on:
      needs: { machine: { is: [heat press, conveyor dryer, desk fan], has: [switched off] } }
      effects: [{ of: "{machine}", makes: [switched on] }]
    remove_lint:
      needs:
        item: { is: [t-shirt, hoodie, tote bag, apron], has: [unfolded], lacks: [uncured] }
        tool: { is: [lint roller] }
      effects: [{ of: "{item}", makes: [lint-free] }]
    press:
      needs:
        item: { is: [t-shirt, hoodie, tote bag, apron], has: [unfolded], lacks: [uncured] }
        machine: { is: [heat press], has: [switched on] }
      effects: [{ of: "{item}", makes: [smooth] }]
    load_ink:
      needs: { container: { is: [ink tub], has: [open] }, thing: { is: [mesh screen], has: [uninked] } }
      effects: [{ of: "{thing}", makes: [inked] }]
    print:
      needs:
        item: { is: [t-shirt, hoodie, tote bag, apron], has: [blank, unfolded, smooth, lint-free] }
        stencil: { is: [mesh screen], has: [inked] }
        tool: { is: [squeegee] }
      effects: [{ of: "{item}", makes: [printed, uncured] }, { of: "{stencil}", makes: [uninked] }]
    cure:
      needs:
        item: { is: [t-shirt, hoodie, tote bag, apron], has: [printed, uncured, unfolded] }
        machine: { is: [conveyor dryer, heat press], has: [switched on] }
      effects: [{ of: "{item}", makes: [cured] }]
    fold:
      needs: { item: { is: [t-shirt, hoodie, tote bag, apron], has: [unfolded], lacks: [uncured] } }
      effects: [{ of: "{item}", makes: [folded] }]
    shake_out:
      needs: { item: { is: [t-shirt, hoodie, tote bag, apron], has: [folded] } }
      effects: [{ of: "{item}", makes: [unfolded] }]
