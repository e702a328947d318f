support:
  - say: Put the red block on top of the blue block
    scene: blocks
    goal: { on: [red, blue] }
    check: on red blue
  - say: put the green block under the yellow block
    scene: blocks
    goal: { on: [yellow, green] }
    check: on yellow green
  - say: place the orange block on the yellow zone
    scene: zones
    goal: { inside: [orange, yellow_zone] }
    check: in orange yellow_zone
  - say: take the yellow block out of the bowl
    scene: stacked
    goal: { on: [yellow, table] }
    check: table yellow
  - say: Take the blue block off the red block
    scene: stacked
    goal: { on: [blue, table] }
    check: table blue
  - say: empty the green bowl
    scene: stacked
    goal: { on: [yellow, table] }
    check: table yellow
  - say: lay the long block across the red and blue blocks
    scene: planks
    goal: { pyramid: [[red, blue], long] }
    check: across long red,blue
  - say: On the purple block, put the yellow one
    scene: blocks
    goal: { on: [yellow, purple] }
    check: on yellow purple
  - say: unstack the blocks
    scene: stacked
    goal: { on: [blue, table] }
    check: table blue; free yellow
regions:
  - say: move the green block to the top right corner
    scene: blocks
    goal: { place: [green, top right corner] }
    check: at green top_right
  - say: put all the blocks on the bottom side
    scene: matched
    goal: { place: [[red, green, blue], bottom edge] }
    check: at red,green,blue bottom
  - say: Put the yellow block in the center of the table
    scene: blocks
    goal: { place: [yellow, centre] }
    check: at yellow centre
  - say: place the purple block at the left edge
    scene: blocks
    goal: { place: [purple, left edge] }
    check: at purple left
  - say: Move all red blocks to the right half of the table
    scene: alike
    goal: { place: [[red1, red2, red3], right half] }
    check: at red1,red2,red3 right_half
  - say: put the red block in the far right corner
    scene: blocks
    goal: { place: [red, top right corner] }
    check: at red top_right
  - say: move the blue block to the lower left corner and the green block to the upper left corner
    scene: blocks
    goal: [{ place: [blue, bottom left corner] }, { place: [green, top left corner] }]
    check: at blue bottom_left; at green top_left
  - say: move the purple block into its closest corner
    scene: blocks
    goal: { place: [purple, bottom right corner] }
    check: at purple bottom_right
  - say: bring the yellow block to the edge nearest the robot
    scene: blocks
    goal: { place: [yellow, bottom edge] }
    check: at yellow bottom
relative:
  - say: put the green block to the left of the yellow block
    scene: blocks
    goal: { left_of: [green, yellow] }
    check: side green left yellow
  - say: Place the red block on the right of the green bowl
    scene: pair
    goal: { right_of: [red, green_bowl] }
    check: side red right green_bowl
  - say: put the purple block next to the red block
    scene: blocks
    goal: { near: [purple, red] }
    check: near purple red
  - say: put the green block between the red block and the blue block
    scene: blocks
    goal: { between: [green, red, blue] }
    check: between green red,blue
  - say: move the red block in front of the yellow block
    scene: blocks
    goal: { in_front_of: [red, yellow] }
    check: side red bottom yellow
  - say: place the blue block behind the purple block
    scene: blocks
    goal: { behind: [blue, purple] }
    check: side blue top purple
  - say: move the green block away from the purple block
    scene: blocks
    goal: { apart: [green, purple], gap: 0.2 }
    check: farther green purple
  - say: put the yellow block close to the green bowl
    scene: pair
    goal: { near: [yellow, green_bowl] }
    check: near yellow green_bowl
  - say: put the purple block diagonally to the top right of the red block
    scene: blocks
    goal: { offset: [purple, red, [0.07, -0.07]] }
    check: side purple top red; side purple right red
  - say: arrange the blocks around the green bowl
    scene: pair
    goal: { polygon: { label: block }, around: green_bowl }
    check: around red,blue,yellow green_bowl
  - say: swap the red block and the purple block
    scene: blocks
    goal: [{ place: [red, [0.45, -0.21]] }, { place: [purple, [0.41, 0.22]] }]
    check: swapped red purple
displacement:
  - say: move the red block 10 cm to the right
    scene: blocks
    goal: { shift: [red, [0, -0.1]] }
    check: shifted red 0 -0.1
  - say: Move the green block forward by 0.12 m
    scene: blocks
    goal: { shift: [green, [0.12, 0]] }
    check: shifted green 0.12 0
  - say: nudge the yellow block a little to the right
    scene: blocks
    goal: { shift: [yellow, [0, -0.05]] }
    check: nudged yellow right
  - say: Place the blue block at x = 0.5, y = -0.3
    scene: blocks
    goal: { place: [blue, [0.5, -0.3]] }
    check: point blue 0.5 -0.3
  - say: put the purple block at (0.35, 0.05)
    scene: blocks
    goal: { place: [purple, [0.35, 0.05]] }
    check: point purple 0.35 0.05
  - say: pick up the yellow block and place it 15cm to the left of the green bowl
    scene: pair
    goal: { offset: [yellow, green_bowl, [0, 0.15]] }
    check: side yellow left green_bowl; spaced yellow green_bowl 0.15
  - say: shift the blue block two inches toward the robot
    scene: blocks
    goal: { shift: [blue, [-0.0508, 0]] }
    check: shifted blue -0.0508 0
  - say: pick up the red block and place it a little to the bottom of the blue bowl
    scene: pair
    goal: { in_front_of: [red, blue_bowl] }
    check: side red bottom blue_bowl
