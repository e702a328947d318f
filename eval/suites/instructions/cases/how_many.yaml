quantifiers:
  - say: put all the blocks in the green bowl
    scene: bowls
    goal: { inside: [[red, green, blue, yellow], green_bowl] }
    check: in red,green,blue,yellow green_bowl
  - say: Put two red blocks in the box
    scene: alike
    goal: { inside: [{ among: [red1, red2, red3], any: 2 }, box] }
    check: count 2 red1,red2,red3 box
  - say: put one of the blue blocks in the bowl
    scene: alike
    goal: { inside: [{ among: [blue1, blue2], any: 1 }, bowl] }
    check: count 1 blue1,blue2 bowl
  - say: put the green block in the bowl and the rest in the box
    scene: alike
    goal: [{ inside: [green, bowl] }, { inside: [[red1, red2, red3, blue1, blue2], box] }]
    check: in green bowl; in red1,red2,red3,blue1,blue2 box
  - say: red blocks go in the brown bowl
    scene: alike
    goal: { inside: [[red1, red2, red3], bowl] }
    check: in red1,red2,red3 bowl
  - say: move any three blocks to the green zone
    scene: zones
    goal: { inside: [{ among: [orange, pink, cyan, purple, green, yellow], any: 3 }, green_zone] }
    check: count 3 orange,pink,cyan,purple,green,yellow green_zone
  - say: Place both blue blocks on the left side
    scene: alike
    goal: { place: [[blue1, blue2], left half] }
    check: at blue1,blue2 left_half
  - say: put a red block and a blue block in the box
    scene: alike
    goal: [
      { inside: [{ among: [red1, red2, red3], any: 1 }, box] },
      { inside: [{ among: [blue1, blue2], any: 1 }, box] },
    ]
    check: count 1 red1,red2,red3 box; count 1 blue1,blue2 box
free choice:
  - say: put the yellow block in a bowl
    scene: bowls
    goal: { inside: [yellow, [red_bowl, green_bowl, blue_bowl]] }
    check: in yellow red_bowl,green_bowl,blue_bowl
  - say: put a red block on the green block
    scene: alike
    goal: { on: [{ label: red block, any: 1 }, green] }
    check: topped green red1,red2,red3
  - say: move the purple block to any corner
    scene: blocks
    goal: { place: [purple, corner] }
    check: corners purple
  - say: Put the green block in either the red bowl or the blue bowl
    scene: bowls
    goal: { inside: [green, [red_bowl, blue_bowl]] }
    check: in green red_bowl,blue_bowl
  - say: put the red or the blue block into the green bowl, I don't mind which
    scene: bowls
    goal: { inside: [{ among: [red, blue], any: 1 }, green_bowl] }
    check: count 1 red,blue green_bowl
pairing:
  - say: put all the blocks in the bowls with matching colors
    scene: matched
    goal: { inside: [{ label: block }, { label: bowl }], per: colour }
    check: in red red_bowl; in green green_bowl; in blue blue_bowl
  - say: Sort the cubes into the bowls by colour.
    scene: matched
    goal: [{ inside: [red, red_bowl] }, { inside: [green, green_bowl] }, { inside: [blue, blue_bowl] }]
    check: in red red_bowl; in green green_bowl; in blue blue_bowl
  - say: put each block in a different bowl
    scene: matched
    goal: { inside: [{ label: block }, { label: bowl }], one_each: true }
    check: apart_in red,green,blue red_bowl,green_bowl,blue_bowl
  - say: put all the blocks in different corners
    scene: matched
    goal: { place: [{ label: block }, corner], one_each: true }
    check: corners red,green,blue
  - say: Move the small blocks to the zone of the same color
    scene: sizes
    goal: [{ inside: [small_red, red_zone] }, { inside: [small_blue, blue_zone] }]
    check: in small_red red_zone; in small_blue blue_zone
  - say: put each small block on the big block of its own colour
    scene: sizes
    goal: [{ on: [small_red, big_red] }, { on: [small_blue, big_blue] }]
    check: on small_red big_red; on small_blue big_blue
  - say: put the blue block in the bowl that matches it
    scene: bowls
    goal: { inside: [blue, blue_bowl] }
    check: in blue blue_bowl
  - say: one block per bowl please
    scene: matched
    goal: { inside: [{ label: block }, { label: bowl }], one_each: true }
    check: apart_in red,green,blue red_bowl,green_bowl,blue_bowl
negation:
  - say: put the blocks in the bowls with mismatched colors
    scene: matched
    goal: { inside: [{ label: block }, { label: bowl }], mismatch: colour }
    check: in red green_bowl,blue_bowl; in green red_bowl,blue_bowl; in blue red_bowl,green_bowl
  - say: Put every block except the red one in the blue bowl
    scene: bowls
    goal: { inside: [[green, blue, yellow], blue_bowl] }
    check: in green,blue,yellow blue_bowl
  - say: move the blocks that aren't red into the box
    scene: alike
    goal: { inside: [[blue1, blue2, green], box] }
    check: in blue1,blue2,green box
  - say: Put only the blue blocks in the bowl, and leave the others alone
    scene: alike
    goal: { inside: [[blue1, blue2], bowl] }
    check: in blue1,blue2 bowl
  - say: stack all the blocks but the purple one and the green one
    scene: blocks
    goal: { stack: [[red, blue, yellow]] }
    check: pile red,blue,yellow
  - say: put the red block in a bowl that is not red
    scene: bowls
    goal: { inside: [red, [green_bowl, blue_bowl]] }
    check: in red green_bowl,blue_bowl
  - say: the green bowl should hold the orange block and nothing else
    scene: stacked
    goal: [{ inside: [orange, green_bowl] }, { outside: [yellow, green_bowl] }]
    check: in orange green_bowl; out yellow green_bowl
