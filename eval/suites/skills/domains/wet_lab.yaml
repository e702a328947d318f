# All rules are model-labelled.
facts:
  - [open, closed]
  - [full, empty]
  - [frozen, thawed]
  - [sterile, contaminated]
  - [mixed, settled]
  - [labelled, unlabelled]
  - [weighed, unweighed]
  - [powered on, powered off]

skills:
  open: open {thing}
  close: close {thing}
  power_on: power on {instrument}
  thaw: thaw {sample} in {instrument}
  transfer: transfer liquid from {source} to {target} with {tool}
  vortex: mix the contents of {vessel} on {instrument}
  spin: spin down {vessel} in {instrument}
  sterilise: sterilise {thing} in {instrument}
  label: write a label on {vessel} with {tool}
  weigh: weigh {vessel} on {instrument}

objects:
  serum vial: [closed, full, [frozen, thawed], settled, [labelled, unlabelled], unweighed]
  buffer bottle: [[open, closed], full, thawed, [mixed, settled], labelled, unweighed]
  test tube: [[open, closed], empty, [sterile, contaminated], unlabelled, unweighed]
  flask: [[open, closed], empty, [sterile, contaminated], unlabelled, unweighed]
  culture tube: [[open, closed], full, [frozen, thawed], [mixed, settled], unlabelled, unweighed]
  pipette: [[sterile, contaminated]]
  forceps: [[sterile, contaminated]]
  marker pen: []
  notebook: []
  water bath: [[powered on, powered off]]
  vortex mixer: [[powered on, powered off]]
  centrifuge: [[powered on, powered off]]
  autoclave: [[powered on, powered off]]
  balance: [[powered on, powered off]]
  incubator: [closed, powered on]
  storage box: [[open, closed]]

lasting: [label]

goals:
  facts: [full, thawed, sterile, mixed, settled, labelled, weighed]
  stores: { incubator: [culture tube, flask], storage box: [serum vial, test tube, forceps] }

devices:
  shut: { has: [closed] }
  skills:
    open:
      needs:
        thing:
          is: [serum vial, buffer bottle, test tube, flask, culture tube, incubator, storage box]
          has: [closed]
      effects: [{ of: "{thing}", makes: [open] }]
    close:
      needs:
        thing:
          is: [serum vial, buffer bottle, test tube, flask, culture tube, incubator, storage box]
          has: [open]
      effects: [{ of: "{thing}", makes: [closed] }]
    power_on:
      needs: { instrument: { is: [water bath, vortex mixer, centrifuge, autoclave, balance], has: [powered off] } }
      effects: [{ of: "{instrument}", makes: [powered on] }]
    thaw:
      needs:
        sample: { is: [serum vial, culture tube], has: [frozen, closed] }
        instrument: { is: [water bath], has: [powered on] }
      effects: [{ of: "{sample}", makes: [thawed] }]
    transfer:
      needs:
        source: { is: [serum vial, buffer bottle, culture tube], has: [open, full, thawed] }
        target: { is: [test tube, flask], has: [open, empty, sterile] }
        tool: { is: [pipette], has: [sterile] }
      effects: [{ of: "{target}", makes: [full] }, { of: "{tool}", makes: [contaminated] }]
    vortex:
      needs:
        vessel: { is: [serum vial, buffer bottle, culture tube], has: [closed, full, thawed] }
        instrument: { is: [vortex mixer], has: [powered on] }
      effects: [{ of: "{vessel}", makes: [mixed] }]
    spin:
      needs:
        vessel: { is: [serum vial, culture tube], has: [closed, full, thawed] }
        instrument: { is: [centrifuge], has: [powered on] }
      effects: [{ of: "{vessel}", makes: [settled] }]
    sterilise:
      needs:
        thing: { is: [test tube, flask, pipette, forceps], lacks: [full] }
        instrument: { is: [autoclave], has: [powered on] }
      effects: [{ of: "{thing}", makes: [sterile] }]
    label:
      needs:
        vessel: { is: [serum vial, test tube, flask, culture tube], has: [unlabelled], lacks: [frozen] }
        tool: { is: [marker pen] }
      effects: [{ of: "{vessel}", makes: [labelled] }]
    weigh:
      needs:
        vessel: { is: [serum vial, buffer bottle, test tube, flask, culture tube] }
        instrument: { is: [balance], has: [powered on] }
      effects: [{ of: "{vessel}", makes: [weighed] }]
