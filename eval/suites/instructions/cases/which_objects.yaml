attribute:
  - say: Put the yellow block in the green bowl.
    scene: bowls
    goal: { inside: [yellow, green_bowl] }
    check: in yellow green_bowl
  - say: place the small red block on the big blue block
    scene: sizes
    goal: { on: [small_red, big_blue] }
    check: on small_red big_blue
  - say: Move the large blocks to the blue zone
    scene: sizes
    goal: { inside: [[big_red, big_blue], blue_zone] }
    check: in big_red,big_blue blue_zone
  - say: put the blue blocks into the gray box
    scene: alike
    goal: { inside: [[blue1, blue2], box] }
    check: in blue1,blue2 box
  - say: Put the soup can on the tray
    scene: kitchen
    goal: { inside: [can, tray] }
    check: in can tray
  - say: pick up the smaller of the two blue blocks and set it in the red zone
    scene: sizes
    goal: { inside: [small_blue, red_zone] }
    check: in small_blue red_zone
  - say: pick up the pink block and place it on the cyan block
    scene: zones
    goal: { on: [pink, cyan] }
    check: on pink cyan
loose naming:
  - say: drop the red cube into the blue dish
    scene: bowls
    goal: { inside: [red, blue_bowl] }
    check: in red blue_bowl
  - say: Put the banana-coloured block in the red bowl
    scene: bowls
    goal: { inside: [yellow, red_bowl] }
    check: in yellow red_bowl
  - say: put the block that is the color of grass on the one that is the color of the sky
    scene: blocks
    goal: { on: [green, blue] }
    check: on green blue
  - say: place the crimson brick in the green container
    scene: bowls
    goal: { inside: [red, green_bowl] }
    check: in red green_bowl
  - say: move the violet thing to the yellow area
    scene: zones
    goal: { inside: [purple, yellow_zone] }
    check: in purple yellow_zone
  - say: put the thing you would wipe a table with in the bowl
    scene: kitchen
    goal: { inside: [sponge, bowl] }
    check: in sponge bowl
  - say: Pack the navy cubes in the bin.
    scene: alike
    goal: { inside: [[blue1, blue2], box] }
    check: in blue1,blue2 box
category:
  - say: put all the fruit in the bowl
    scene: kitchen
    goal: { inside: [[apple, lemon], bowl] }
    check: in apple,lemon bowl
  - say: Move the blocks with cool colors to the green zone
    scene: zones
    goal: { inside: [[cyan, purple, green], green_zone] }
    check: in cyan,purple,green green_zone
  - say: stack the primary-colored blocks
    scene: blocks
    goal: { stack: [[red, blue, yellow]] }
    check: pile red,blue,yellow
  - say: move everything yellow to the top left corner
    scene: pair
    goal: { place: [yellow, top left corner] }
    check: at yellow top_left
  - say: Everything that is not food goes on the tray
    scene: kitchen
    goal: { inside: [[sponge, block], tray] }
    check: in sponge,block tray; free can
position:
  - say: put the leftmost block on the rightmost block
    scene: blocks
    goal: { on: [red, purple] }
    check: on red purple
  - say: Put the rightmost red block in the bowl
    scene: alike
    goal: { inside: [{ label: red block, sort: rightmost, first: 1 }, bowl] }
    check: in red3 bowl
  - say: pick up the second block from the left and place it on the bottom right corner
    scene: blocks
    goal: { place: [blue, bottom right corner] }
    check: at blue bottom_right
  - say: move the blocks on the left half of the table into the box
    scene: alike
    goal: { inside: [{ label: block, region: left half }, box] }
    check: in red1,blue1,green box
  - say: pick up the block to the left of the green bowl and place it on the top side
    scene: pair
    goal: { place: [red, top edge] }
    check: at red top
  - say: take the third block from the top and put it in the middle
    scene: blocks
    goal: { place: [purple, centre] }
    check: at purple centre
  - say: put the green block in the bowl on the right
    scene: bowls
    goal: { inside: [green, blue_bowl] }
    check: in green blue_bowl
  - say: Move all the blocks in the bottom left area to the top right area
    scene: blocks
    goal: { place: [red, top right quadrant] }
    check: at red top_right_quarter
distance:
  - say: pick up the block closest to the blue bowl and place it on the top left corner
    scene: pair
    goal: { place: [yellow, top left corner] }
    check: at yellow top_left
  - say: put the block farthest from the green bowl into the blue bowl
    scene: pair
    goal: { inside: [yellow, blue_bowl] }
    check: in yellow blue_bowl
  - say: put the red block in the nearest bowl
    scene: bowls
    goal: { inside: [red, blue_bowl] }
    check: in red blue_bowl
  - say: Place the block nearest the top left corner on top of the green block
    scene: blocks
    goal: { on: [blue, green] }
    check: on blue green
  - say: pick up the red block and place it in the corner farthest from the blue bowl
    scene: pair
    goal: { place: [red, bottom left corner] }
    check: at red bottom_left
  - say: move the block closest to the bowl that is farthest from the red block into the green bowl
    scene: bowls
    goal: { inside: [green, green_bowl] }
    check: in green green_bowl
  - say: put the block that is closest to the robot on the yellow block
    scene: blocks
    goal: { on: [green, yellow] }
    check: on green yellow
current state:
  - say: put the block that is under the blue block into the white bowl
    scene: stacked
    goal: { inside: [red, white_bowl] }
    check: in red white_bowl; free blue
  - say: Put the orange block in the empty bowl
    scene: stacked
    goal: { inside: [orange, white_bowl] }
    check: in orange white_bowl
  - say: move the block in the green bowl onto the orange block
    scene: stacked
    goal: { on: [yellow, orange] }
    check: on yellow orange
  - say: take the block that's sitting on the red one and drop it in the green bowl
    scene: stacked
    goal: { inside: [blue, green_bowl] }
    check: in blue green_bowl
  - say: put the orange block in the bowl that already has a block in it
    scene: stacked
    goal: { inside: [orange, green_bowl] }
    check: in orange green_bowl
  - say: Find the hidden block and put it on the orange block
    scene: stacked
    goal: { on: [red, orange] }
    check: on red orange; free blue
counting:
  - say: Move all blocks of a color that occurs an even number of times to the box
    scene: alike
    goal: { inside: [{ label: block, copies: even }, box] }
    check: in blue1,blue2 box
  - say: put the blocks of the most common colour in the bowl
    scene: alike
    goal: { inside: [[red1, red2, red3], bowl] }
    check: in red1,red2,red3 bowl
  - say: put the only block with a unique colour into the box
    scene: alike
    goal: { inside: [green, box] }
    check: in green box
