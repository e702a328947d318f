# All rules are model-labelled.
facts:
  - [open, closed]
  - [locked, unlocked]
  - [switched on, switched off]
  - [unmachined, machined]
  - [burred, deburred]
  - [clean, covered in chips]
  - [unmeasured, measured]
  - [unmarked, marked]

skills:
  open: open {thing}
  close: close {thing}
  unlock: unlock {thing} with {tool}
  switch_on: switch on {machine}
  mill: mill {part} on {machine}
  turn: turn {part} to size on {machine}
  blow_off: blow the chips off {thing} with {tool}
  deburr: deburr {part} with {tool}
  measure: measure {part} with {tool}
  engrave: engrave a serial number on {part} with {machine}

lasting: [mill, turn, deburr, engrave]

objects:
  bracket: [unmachined, clean, unmeasured, unmarked]
  housing: [machined, [burred, deburred], [clean, covered in chips], unmeasured, unmarked]
  shaft: [unmachined, clean, unmeasured, unmarked]
  bushing: [machined, [burred, deburred], [clean, covered in chips], unmeasured, unmarked]
  milling machine: [[open, closed], [switched on, switched off], [clean, covered in chips]]
  lathe: [[open, closed], [switched on, switched off], [clean, covered in chips]]
  laser engraver: [[switched on, switched off]]
  air gun: []
  hand file: []
  caliper: []
  key: []
  hammer: []
  glove: []
  cabinet: [closed, [locked, unlocked]]
  crate: [[open, closed]]

goals:
  facts: [machined, deburred, clean, measured, marked]
  stores: { crate: [bracket, housing, shaft, bushing], cabinet: [housing, bushing, hammer, glove] }

devices:
  shut: { has: [closed] }
  skills:
    open:
      needs: { thing: { is: [milling machine, lathe, cabinet, crate], has: [closed], lacks: [locked] } }
      effects: [{ of: "{thing}", makes: [open] }]
    close:
      needs: { thing: { is: [milling machine, lathe, cabinet, crate], has: [open] } }
      effects: [{ of: "{thing}", makes: [closed] }]
    unlock:
      needs: { thing: { is: [cabinet], has: [locked] }, tool: { is: [key] } }
      effects: [{ of: "{thing}", makes: [unlocked] }]
    switch_on:
      needs: { machine: { is: [milling machine, lathe, laser engraver], has: [switched off] } }
      effects: [{ of: "{machine}", makes: [switched on] }]
    mill:
      needs:
        part: { is: [bracket, housing], has: [unmachined] }
        machine: { is: [milling machine], has: [switched on, closed, clean] }
      effects:
        - { of: "{part}", makes: [machined, burred, covered in chips] }
        - { of: "{machine}", makes: [covered in chips] }
    turn:
      needs:
        part: { is: [shaft, bushing], has: [unmachined] }
        machine: { is: [lathe], has: [switched on, closed, clean] }
      effects:
        - { of: "{part}", makes: [machined, burred, covered in chips] }
        - { of: "{machine}", makes: [covered in chips] }
    blow_off:
      needs:
        thing: { is: [bracket, housing, shaft, bushing, milling machine, lathe], lacks: [closed] }
        tool: { is: [air gun] }
      effects: [{ of: "{thing}", makes: [clean] }]
    deburr:
      needs: { part: { is: [bracket, housing, shaft, bushing], has: [burred] }, tool: { is: [hand file] } }
      effects: [{ of: "{part}", makes: [deburred] }]
    measure:
      needs:
        part: { is: [bracket, housing, shaft, bushing], has: [clean], lacks: [burred] }
        tool: { is: [caliper] }
      effects: [{ of: "{part}", makes: [measured] }]
    engrave:
      needs:
        part: { is: [bracket, housing, shaft, bushing], has: [clean, unmarked] }
        machine: { is: [laser engraver], has: [switched on] }
      effects: [{ of: "{part}", makes: [marked] }]
