towers:
  - say: stack all the blocks
    scene: blocks
    check: pile red,blue,green,yellow,purple
  - say: Build a tower with red at the bottom, then green, then blue
    scene: blocks
    check: tower red green blue
  - say: "stack the blocks from top to bottom: yellow, purple, red"
    scene: blocks
    check: tower red purple yellow
  - say: Stack the blocks with the green one on top
    scene: matched
    check: tower red,blue red,blue green
  - say: make a tower of all the blocks with the purple block as the base
    scene: blocks
    check: pile red,blue,green,yellow,purple; table purple
  - say: stack the blocks from largest to smallest
    scene: graded
    check: tower big middle small
  - say: Build a tower so that smaller blocks are always on bigger ones
    scene: graded
    check: tower big middle small
  - say: stack the red and blue blocks in alternating colors
    scene: alike
    check: tower red1,red2,red3 blue1,blue2 red1,red2,red3 blue1,blue2 red1,red2,red3
  - say: Make one tower for each colour
    scene: alike
    check: pile red1,red2,red3; pile blue1,blue2
  - say: stack all the blocks on the top left corner
    scene: pair
    check: pile red,blue,yellow; at red,blue,yellow top_left
  - say: stack the pink and cyan blocks in the green zone
    scene: zones
    check: pile pink,cyan; in pink,cyan green_zone
  - say: put the red block on the green block and the green block on the blue block
    scene: blocks
    check: tower blue green red
  - say: Stack blocks of the same color in the zone with the same color, with the bigger blocks underneath
    scene: sizes
    check: tower big_red small_red; tower big_blue small_blue; in big_red red_zone; in big_blue blue_zone
  - say: pile up the red cubes
    scene: alike
    check: pile red1,red2,red3
flat figures:
  - say: put all the blocks in a horizontal line
    scene: blocks
    check: row red,blue,green,yellow,purple across
  - say: Arrange the blocks in a vertical line
    scene: matched
    check: row red,green,blue along
  - say: put the blocks in a diagonal line
    scene: pair
    check: row red,blue,yellow diagonal
  - say: line up the green, red and yellow blocks from left to right
    scene: blocks
    check: row green,red,yellow across; rightwards green red yellow
  - say: Line the blocks up by size, smallest on the left
    scene: graded
    check: row small,middle,big across; rightwards small middle big
  - say: arrange the blocks in a circle
    scene: blocks
    check: ring red,blue,green,yellow,purple
  - say: make a triangle out of the red blocks
    scene: alike
    check: ring red1,red2,red3
  - say: form a square with all the blocks except the yellow one
    scene: blocks
    check: ring red,blue,green,purple
  - say: make a row of the red blocks along the bottom edge
    scene: alike
    check: row red1,red2,red3 across; at red1,red2,red3 bottom
layered:
  - say: build a pyramid out of the red blocks
    scene: alike
    check: pyramid red1,red2,red3
  - say: Make a pyramid with all six blocks
    scene: zones
    check: pyramid orange,pink,cyan,purple,green,yellow
  - say: make a small pyramid with the red and blue blocks at the bottom and the yellow block on top
    scene: blocks
    check: across yellow red,blue
groups:
  - say: group the blocks by color
    scene: alike
    check: clusters red1,red2,red3 blue1,blue2 green
  - say: Put all the blocks close together
    scene: blocks
    check: clusters red,blue,green,yellow,purple
  - say: separate the red blocks from the blue blocks
    scene: alike
    check: clusters red1,red2,red3 blue1,blue2
  - say: Move the cubes so that each one is next to at least one other cube
    scene: matched
    check: clusters red,green,blue
  - say: gather the big blocks together
    scene: sizes
    check: clusters big_red,big_blue
