# All rules are model-labelled.
facts:
  - [open, closed]
  - [full, empty]
  - [clean, muddy]
  - [sown, unsown]
  - [moist, dry]
  - [trimmed, overgrown]
  - [sharp, blunt]
  - [tagged, untagged]

skills:
  open: open {thing}
  close: close {thing}
  rinse: rinse {thing} with {tool}
  fill_can: fill {can} at {outlet}
  add_soil: scoop soil from {supply} into {container} with {tool}
  sow: sow seeds from {packet} in {container}
  water: water {plant} with {can}
  sharpen: sharpen {blade} on {tool}
  prune: prune {plant} with {tool}
  tag: stick a name tag on {plant}

objects:
  flower pot: [empty, [clean, muddy], unsown, dry, untagged]
  seed tray: [[full, empty], clean, unsown, dry, untagged]
  rose bush: [[moist, dry], overgrown, [tagged, untagged]]
  tomato plant: [dry, [trimmed, overgrown], untagged]
  fern: [dry, overgrown, untagged]
  compost bag: [[open, closed], full]
  seed packet: [[open, closed]]
  watering can: [[full, empty]]
  tap: []
  hose: []
  trowel: [[clean, muddy]]
  pruning shears: [[sharp, blunt], [clean, muddy]]
  whetstone: []
  rake: [[clean, muddy]]
  cold frame: [[open, closed]]
  tool chest: [[open, closed]]

lasting: [sow, prune]

goals:
  facts: [full, clean, sown, moist, trimmed, tagged]
  stores: { cold frame: [flower pot, seed tray, fern], tool chest: [trowel, pruning shears, whetstone] }

devices:
  shut: { has: [closed] }
  skills:
    open:
      needs: { thing: { is: [compost bag, seed packet, cold frame, tool chest], has: [closed] } }
      effects: [{ of: "{thing}", makes: [open] }]
    close:
      needs: { thing: { is: [compost bag, seed packet, cold frame, tool chest], has: [open] } }
      effects: [{ of: "{thing}", makes: [closed] }]
    rinse:
      needs:
        thing: { is: [flower pot, seed tray, trowel, pruning shears, rake], lacks: [full] }
        tool: { is: [hose, tap] }
      effects: [{ of: "{thing}", makes: [clean] }]
    fill_can:
      needs: { can: { is: [watering can], has: [empty] }, outlet: { is: [tap, hose] } }
      effects: [{ of: "{can}", makes: [full] }]
    add_soil:
      needs:
        supply: { is: [compost bag], has: [open] }
        container: { is: [flower pot, seed tray], has: [empty, clean] }
        tool: { is: [trowel] }
      effects: [{ of: "{container}", makes: [full] }, { of: "{tool}", makes: [muddy] }]
    sow:
      needs:
        packet: { is: [seed packet], has: [open] }
        container: { is: [flower pot, seed tray], has: [full, unsown] }
      effects: [{ of: "{container}", makes: [sown] }]
    water:
      needs:
        plant: { is: [rose bush, tomato plant, fern, flower pot, seed tray], lacks: [empty] }
        can: { is: [watering can], has: [full] }
      effects: [{ of: "{plant}", makes: [moist] }, { of: "{can}", makes: [empty] }]
    sharpen:
      needs: { blade: { is: [pruning shears], has: [clean] }, tool: { is: [whetstone] } }
      effects: [{ of: "{blade}", makes: [sharp] }]
    prune:
      needs:
        plant: { is: [rose bush, tomato plant, fern], has: [overgrown] }
        tool: { is: [pruning shears], has: [sharp, clean] }
      effects: [{ of: "{plant}", makes: [trimmed] }]
    tag:
      needs: { plant: { is: [rose bush, tomato plant, fern, flower pot, seed tray], lacks: [unsown] } }
      effects: [{ of: "{plant}", makes: [tagged] }]
