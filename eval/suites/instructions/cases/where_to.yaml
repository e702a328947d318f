support:
  - say: Put the red block on top of the blue block
    scene: blocks
    check: on red blue
  - say: put the green block under the yellow block
    scene: blocks
    check: on yellow green
  - say: place the orange block on the yellow zone
    scene: zones
    check: in orange yellow_zone
  - say: take the yellow block out of the bowl
    scene: stacked
    check: table yellow
  - say: Take the blue block off the red block
    scene: stacked
    check: table blue
  - say: empty the green bowl
    scene: stacked
    check: table yellow
  - say: lay the long block across the red and blue blocks
    scene: planks
    check: across long red,blue
  - say: On the purple block, put the yellow one
    scene: blocks
    check: on yellow purple
  - say: unstack the blocks
    scene: stacked
    check: table blue; free yellow
regions:
  - say: move the green block to the top right corner
    scene: blocks
    check: at green top_right
  - say: put all the blocks on the bottom side
    scene: matched
    check: at red,green,blue bottom
  - say: Put the yellow block in the center of the table
    scene: blocks
    check: at yellow centre
  - say: place the purple block at the left edge
    scene: blocks
    check: at purple left
  - say: Move all red blocks to the right half of the table
    scene: alike
    check: at red1,red2,red3 right_half
  - say: put the red block in the far right corner
    scene: blocks
    check: at red top_right
  - say: move the blue block to the lower left corner and the green block to the upper left corner
    scene: blocks
    check: at blue bottom_left; at green top_left
  - say: move the purple block into its closest corner
    scene: blocks
    check: at purple bottom_right
  - say: bring the yellow block to the edge nearest the robot
    scene: blocks
    check: at yellow bottom
relative:
  - say: put the green block to the left of the yellow block
    scene: blocks
    check: side green left yellow
  - say: Place the red block on the right of the green bowl
    scene: pair
    check: side red right green_bowl
  - say: put the purple block next to the red block
    scene: blocks
    check: near purple red
  - say: put the green block between the red block and the blue block
    scene: blocks
    check: between green red,blue
  - say: move the red block in front of the yellow block
    scene: blocks
    check: side red bottom yellow
  - say: place the blue block behind the purple block
    scene: blocks
    check: side blue top purple
  - say: move the green block away from the purple block
    scene: blocks
    check: farther green purple
  - say: put the yellow block close to the green bowl
    scene: pair
    check: near yellow green_bowl
  - say: put the purple block diagonally to the top right of the red block
    scene: blocks
    check: side purple top red; side purple right red
  - say: arrange the blocks around the green bowl
    scene: pair
    check: around red,blue,yellow green_bowl
  - say: swap the red block and the purple block
    scene: blocks
    check: swapped red purple
displacement:
  - say: move the red block 10 cm to the right
    scene: blocks
    check: shifted red 0 -0.1
  - say: Move the green block forward by 0.12 m
    scene: blocks
    check: shifted green 0.12 0
  - say: nudge the yellow block a little to the right
    scene: blocks
    check: nudged yellow right
  - say: Place the blue block at x = 0.5, y = -0.3
    scene: blocks
    check: point blue 0.5 -0.3
  - say: put the purple block at (0.35, 0.05)
    scene: blocks
    check: point purple 0.35 0.05
  - say: pick up the yellow block and place it 15cm to the left of the green bowl
    scene: pair
    check: side yellow left green_bowl; spaced yellow green_bowl 0.15
  - say: shift the blue block two inches toward the robot
    scene: blocks
    check: shifted blue -0.0508 0
  - say: pick up the red block and place it a little to the bottom of the blue bowl
    scene: pair
    check: side red bottom blue_bowl
