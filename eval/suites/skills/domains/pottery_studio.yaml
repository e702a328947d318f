# All rules are model-labelled. Its author saw neither the planner nor its prompts.
facts:
  - [open, closed]
  - [damp, dry]
  - [untrimmed, trimmed]
  - [unfired, bisque fired, glaze fired]
  - [clean, dusty]
  - [unwaxed, waxed]
  - [unglazed, glazed]
  - [settled, stirred]

skills:
  open: open {thing}
  close: close {thing}
  trim: trim the foot of {piece} with {tool}
  dry: dry {piece} with {tool}
  bisque_fire: give {piece} its bisque firing in {equipment}
  wipe: wipe the dust off {thing} with {tool}
  wax: coat the foot of {piece} from {container} to keep the glaze off it
  stir: stir {container} with {tool}
  glaze: dip {piece} into {container} to glaze it
  glaze_fire: give {piece} its glaze firing in {equipment}

lasting: [trim, bisque_fire, wax, glaze, glaze_fire]

objects:
  mug: [damp, [untrimmed, trimmed], unfired, clean, unwaxed, unglazed]
  bowl: [[damp, dry], trimmed, unfired, clean, unwaxed, unglazed]
  vase: [dry, trimmed, bisque fired, [clean, dusty], [unwaxed, waxed], unglazed]
  plate: [[damp, dry], trimmed, bisque fired, clean, waxed, [unglazed, glazed]]
  kiln: [[open, closed]]
  glaze bucket: [[open, closed], [settled, stirred]]
  jar of wax resist: [[open, closed]]
  loop tool: []
  heat gun: []
  wet sponge: []
  mixing stick: []
  rolling pin: [[clean, dusty]]
  cutting wire: []
  apron: []
  tool drawer: [[open, closed]]
  ware cupboard: [closed]

goals:
  facts: [trimmed, bisque fired, glaze fired, glazed, waxed, clean]
  stores: { ware cupboard: [mug, bowl, vase, plate], tool drawer: [loop tool, rolling pin, cutting wire] }

devices:
  shut: { has: [closed] }
  skills:
    open:
      needs: { thing: { is: [kiln, glaze bucket, jar of wax resist, tool drawer, ware cupboard], has: [closed] } }
      effects: [{ of: "{thing}", makes: [open] }]
    close:
      needs: { thing: { is: [kiln, glaze bucket, jar of wax resist, tool drawer, ware cupboard], has: [open] } }
      effects: [{ of: "{thing}", makes: [closed] }]
    trim:
      needs:
        piece: { is: [mug, bowl, vase, plate], has: [untrimmed, unfired, damp] }
        tool: { is: [loop tool] }
      effects: [{ of: "{piece}", makes: [trimmed] }]
    dry:
      needs: { piece: { is: [mug, bowl, vase, plate], has: [damp] }, tool: { is: [heat gun] } }
      effects: [{ of: "{piece}", makes: [dry] }]
    bisque_fire:
      needs:
        piece: { is: [mug, bowl, vase, plate], has: [unfired, dry] }
        equipment: { is: [kiln], has: [closed] }
      effects: [{ of: "{piece}", makes: [bisque fired, dusty] }]
    wipe:
      needs: { thing: { is: [mug, bowl, vase, plate, rolling pin], has: [dusty] }, tool: { is: [wet sponge] } }
      effects: [{ of: "{thing}", makes: [clean] }]
    wax:
      needs:
        piece: { is: [mug, bowl, vase, plate], has: [bisque fired, clean, unwaxed] }
        container: { is: [jar of wax resist], has: [open] }
      effects: [{ of: "{piece}", makes: [waxed] }]
    stir:
      needs: { container: { is: [glaze bucket], has: [open] }, tool: { is: [mixing stick] } }
      effects: [{ of: "{container}", makes: [stirred] }]
    glaze:
      needs:
        piece: { is: [mug, bowl, vase, plate], has: [bisque fired, clean, waxed, unglazed] }
        container: { is: [glaze bucket], has: [open, stirred] }
      effects: [{ of: "{piece}", makes: [glazed, damp] }]
    glaze_fire:
      needs:
        piece: { is: [mug, bowl, vase, plate], has: [bisque fired, glazed, dry] }
        equipment: { is: [kiln], has: [closed] }
      effects: [{ of: "{piece}", makes: [glaze fired] }]
