sequence:
  - say: put the red block in the green bowl, then put the blue block in the red bowl
    scene: bowls
    goal: { then: [{ inside: [red, green_bowl] }, { inside: [blue, red_bowl] }] }
    check: in red green_bowl; in blue red_bowl; before red blue
  - say: First move the blue block to the middle, and after that put the red block on it
    scene: blocks
    goal: [{ place: [blue, centre] }, { on: [red, blue] }]
    check: at blue centre; on red blue
  - say: move the yellow block to the red bowl and then to the blue bowl
    scene: bowls
    goal: { then: [{ inside: [yellow, red_bowl] }, { inside: [yellow, blue_bowl] }] }
    check: visited yellow red_bowl; in yellow blue_bowl
  - say: Before you put the green block in the blue bowl, put the yellow block in the red bowl
    scene: bowls
    goal: { then: [{ inside: [yellow, red_bowl] }, { inside: [green, blue_bowl] }] }
    check: in green blue_bowl; in yellow red_bowl; before yellow green
  - say: put the pink block in the green zone, the cyan block in the yellow zone, and the orange block on the purple block
    scene: zones
    goal: [{ inside: [pink, green_zone] }, { inside: [cyan, yellow_zone] }, { on: [orange, purple] }]
    check: in pink green_zone; in cyan yellow_zone; on orange purple
implied steps:
  - say: put the red block in the white bowl
    scene: stacked
    goal: { inside: [red, white_bowl] }
    check: in red white_bowl; free blue
  - say: put the red block on the blue block
    scene: stacked
    goal: { on: [red, blue] }
    check: on red blue; free blue
  - say: Place the orange block directly on the red block
    scene: stacked
    goal: { on: [orange, red] }
    check: on orange red; free blue
conditions:
  - say: if there is a yellow block, put it in the blue bowl
    scene: bowls
    goal: { inside: [yellow, blue_bowl] }
    check: in yellow blue_bowl
  - say: If you see a purple block put it in the red bowl, otherwise put the green block there
    scene: bowls
    goal: { inside: [green, red_bowl] }
    check: in green red_bowl
  - say: if the white bowl is empty, put the orange block in it
    scene: stacked
    goal: { inside: [orange, white_bowl] }
    check: in orange white_bowl
  - say: if the blue block is on the orange block, move it to the white bowl
    scene: stacked
    goal: { inside: [blue, white_bowl], when: { among: blue, on: orange } }
    check: still
follow-ups:
  - say: ["put the red block in the green bowl", "now move it to the blue bowl"]
    scene: bowls
    goal: { inside: [red, blue_bowl] }
    check: in red blue_bowl
  - say: ["put the red blocks in the box", "now put the other ones in the bowl"]
    scene: alike
    goal: [{ inside: [[red1, red2, red3], box] }, { inside: [[blue1, blue2, green], bowl] }]
    check: in red1,red2,red3 box; in blue1,blue2,green bowl
  - say: ["put the red block on the blue block", "undo that"]
    scene: blocks
    goal: { then: [{ on: [red, blue] }, { place: [red, [0.41, 0.22]] }] }
    check: still
  - say: ["put the red block in the green bowl", "do the same with the yellow one"]
    scene: bowls
    goal: { inside: [[red, yellow], green_bowl] }
    check: in red,yellow green_bowl
  - say: ["move the red block 10 cm to the right", "again"]
    scene: blocks
    goal: { shift: [red, [0, -0.2]] }
    check: shifted red 0 -0.2
  - say: ["put the red blocks in the box", "Actually, stack them instead"]
    scene: alike
    goal: { stack: [[red1, red2, red3]] }
    check: pile red1,red2,red3
  - say: ["put the red block on the blue block", "add the green one on top"]
    scene: blocks
    goal: { stack: [blue, red, green] }
    check: tower blue red green
  - say: ["put the red block in the green bowl", "put it back where it was"]
    scene: bowls
    goal: { then: [{ inside: [red, green_bowl] }, { place: [red, [0.37, -0.20]] }] }
    check: still
questions:
  - say: How many red blocks are there?
    scene: alike
    check: answer ^3\b
  - say: is the blue block on the red block?
    scene: stacked
    check: answer ^yes
  - say: Is there a purple bowl?
    scene: bowls
    check: answer ^no
  - say: what is in the green bowl?
    scene: stacked
    check: answer ^the yellow block\.?$
  - say: which block is furthest to the left?
    scene: blocks
    check: answer ^the red block\.?$
  - say: Where is the yellow block?
    scene: stacked
    check: answer in the green bowl
  - say: what color is the block closest to the blue bowl
    scene: pair
    check: answer ^(the )?yellow
  - say: ["put the red block in the green bowl", "what did you just do?"]
    scene: bowls
    check: in red green_bowl; answer red block.*green bowl
  - say: is the green block to the left of the red block?
    scene: blocks
    check: answer ^no
  - say: what do you see on the table?
    scene: kitchen
    check: answer apple.*lemon.*soup can.*sponge
