# The kinds that can be washed, sliced, heated and chilled are those of VAL_ACTION_OBJECTS in ALFRED (Shridhar et al.,
# MIT licence). All other rules are model-labelled.
facts:
  - [open, closed]
  - [clean, dirty]
  - [wet, dry]
  - [whole, sliced]
  - [hot, cold, lukewarm]
  - [full, empty]
  - [plugged in, unplugged]

skills:
  open: open {thing}
  close: close {thing}
  wash: wash {thing} under the tap
  dry: dry {thing} with {tool}
  slice: slice {food} with {tool}
  heat: heat {thing} in {appliance}
  chill: chill {thing} in {appliance}
  plug_in: plug in {appliance}
  boil: boil the water in {appliance}
  pour: pour {source} into {target}

lasting: [slice]

objects:
  apple: [[clean, dirty], dry, whole, lukewarm]
  potato: [[clean, dirty], dry, whole, lukewarm]
  tomato: [[clean, dirty], dry, whole, lukewarm]
  lettuce: [[clean, dirty], dry, whole, lukewarm]
  bread: [whole, lukewarm]
  cup: [[clean, dirty], dry, empty, lukewarm]
  bowl: [[clean, dirty], dry, empty, lukewarm]
  plate: [[clean, dirty], dry, lukewarm]
  knife: [[clean, dirty], dry]
  spoon: [[clean, dirty], dry]
  hand towel: [dry]
  wine bottle: [[open, closed], full, lukewarm]
  kettle: [[full, empty], lukewarm, [plugged in, unplugged]]
  microwave: [closed, [plugged in, unplugged]]
  fridge: [closed, [plugged in, unplugged]]
  box: [[open, closed]]
  book: []

goals:
  facts: [clean, sliced, hot, cold, full]
  stores: { box: [apple, potato, tomato, bread, spoon], fridge: [apple, tomato, lettuce, wine bottle] }

devices:
  shut: { has: [closed] }
  skills:
    open:
      needs: { thing: { is: [microwave, fridge, box, wine bottle], has: [closed] } }
      effects: [{ of: "{thing}", makes: [open] }]
    close:
      needs: { thing: { is: [microwave, fridge, box, wine bottle], has: [open] } }
      effects: [{ of: "{thing}", makes: [closed] }]
    wash:
      needs:
        thing: { is: [apple, potato, tomato, lettuce, cup, bowl, plate, knife, spoon, kettle], lacks: [plugged in] }
      effects: [{ of: "{thing}", makes: [clean, wet] }]
    dry:
      needs:
        thing: { is: [apple, potato, tomato, lettuce, cup, bowl, plate, knife, spoon, kettle], has: [wet] }
        tool: { is: [hand towel] }
      effects: [{ of: "{thing}", makes: [dry] }]
    slice:
      needs:
        food: { is: [apple, potato, tomato, lettuce, bread], has: [whole], lacks: [dirty] }
        tool: { is: [knife], has: [clean] }
      effects: [{ of: "{food}", makes: [sliced] }, { of: "{tool}", makes: [dirty] }]
    heat:
      needs:
        thing: { is: [apple, potato, tomato, bread, cup, plate] }
        appliance: { is: [microwave], has: [plugged in] }
      effects: [{ of: "{thing}", makes: [hot] }]
    chill:
      needs:
        thing: { is: [apple, potato, tomato, lettuce, bread, cup, bowl, plate, wine bottle] }
        appliance: { is: [fridge], has: [plugged in] }
      effects: [{ of: "{thing}", makes: [cold] }]
    plug_in:
      needs: { appliance: { is: [kettle, microwave, fridge], has: [unplugged], lacks: [wet] } }
      effects: [{ of: "{appliance}", makes: [plugged in] }]
    boil:
      needs: { appliance: { is: [kettle], has: [full, plugged in] } }
      effects: [{ of: "{appliance}", makes: [hot] }]
    pour:
      needs:
        source: { is: [wine bottle, kettle, cup, bowl], has: [full], lacks: [closed] }
        target: { is: [cup, bowl, kettle], has: [empty], lacks: [dirty] }
      effects: [{ of: "{source}", makes: [empty] }, { of: "{target}", makes: [full] }]
