towers:
  - say: stack all the blocks
    scene: blocks
    goal: { stack: [[red, blue, green, yellow, purple]] }
    check: pile red,blue,green,yellow,purple
  - say: Build a tower with red at the bottom, then green, then blue
    scene: blocks
    goal: { stack: [red, green, blue] }
    check: tower red green blue
  - say: "stack the blocks from top to bottom: yellow, purple, red"
    scene: blocks
    goal: { stack: [red, purple, yellow] }
    check: tower red purple yellow
  - say: Stack the blocks with the green one on top
    scene: matched
    goal: { stack: [[red, blue], green] }
    check: tower red,blue red,blue green
  - say: make a tower of all the blocks with the purple block as the base
    scene: blocks
    goal: { stack: [purple, [red, blue, green, yellow]] }
    check: pile red,blue,green,yellow,purple; table purple
  - say: stack the blocks from largest to smallest
    scene: graded
    goal: { stack: [big, middle, small] }
    check: tower big middle small
  - say: Build a tower so that smaller blocks are always on bigger ones
    scene: graded
    goal: { stack: [big, middle, small] }
    check: tower big middle small
  - say: stack the red and blue blocks in alternating colors
    scene: alike
    goal: { stack: [red1, blue1, red2, blue2, red3] }
    check: tower red1,red2,red3 blue1,blue2 red1,red2,red3 blue1,blue2 red1,red2,red3
  - say: Make one tower for each colour
    scene: alike
    goal: [{ stack: [[red1, red2, red3]] }, { stack: [[blue1, blue2]] }]
    check: pile red1,red2,red3; pile blue1,blue2
  - say: stack all the blocks on the top left corner
    scene: pair
    goal: { stack: { label: block }, at: top left corner }
    check: pile red,blue,yellow; at red,blue,yellow top_left
  - say: stack the pink and cyan blocks in the green zone
    scene: zones
    goal: { stack: [[pink, cyan]], at: green_zone }
    check: pile pink,cyan; in pink,cyan green_zone
  - say: put the red block on the green block and the green block on the blue block
    scene: blocks
    goal: { stack: [blue, green, red] }
    check: tower blue green red
  - say: Stack blocks of the same color in the zone with the same color, with the bigger blocks underneath
    scene: sizes
    goal: [
      { stack: [big_red, small_red] },
      { stack: [big_blue, small_blue] },
      { inside: [big_red, red_zone] },
      { inside: [big_blue, blue_zone] },
    ]
    check: tower big_red small_red; tower big_blue small_blue; in big_red red_zone; in big_blue blue_zone
  - say: pile up the red cubes
    scene: alike
    goal: { stack: [[red1, red2, red3]] }
    check: pile red1,red2,red3
flat figures:
  - say: put all the blocks in a horizontal line
    scene: blocks
    goal: { row: { label: block } }
    check: row red,blue,green,yellow,purple across
  - say: Arrange the blocks in a vertical line
    scene: matched
    goal: { row: { label: block }, direction: top to bottom }
    check: row red,green,blue along
  - say: put the blocks in a diagonal line
    scene: pair
    goal: { row: { label: block }, direction: diagonal }
    check: row red,blue,yellow diagonal
  - say: line up the green, red and yellow blocks from left to right
    scene: blocks
    goal: { row: [green, red, yellow] }
    check: row green,red,yellow across; rightwards green red yellow
  - say: Line the blocks up by size, smallest on the left
    scene: graded
    goal: { row: { label: block, sort: smallest } }
    check: row small,middle,big across; rightwards small middle big
  - say: arrange the blocks in a circle
    scene: blocks
    goal: { polygon: [[red, blue, green, yellow, purple]] }
    check: ring red,blue,green,yellow,purple
  - say: make a triangle out of the red blocks
    scene: alike
    goal: { polygon: [[red1, red2, red3]] }
    check: ring red1,red2,red3
  - say: form a square with all the blocks except the yellow one
    scene: blocks
    goal: { polygon: [[red, blue, green, purple]] }
    check: ring red,blue,green,purple
  - say: make a row of the red blocks along the bottom edge
    scene: alike
    goal: { row: { label: red block }, at: bottom edge }
    check: row red1,red2,red3 across; at red1,red2,red3 bottom
layered:
  - say: build a pyramid out of the red blocks
    scene: alike
    goal: { pyramid: [[red1, red2, red3]] }
    check: pyramid red1,red2,red3
  - say: Make a pyramid with all six blocks
    scene: zones
    goal: { pyramid: [[orange, pink, cyan, purple, green, yellow]] }
    check: pyramid orange,pink,cyan,purple,green,yellow
  - say: make a small pyramid with the red and blue blocks at the bottom and the yellow block on top
    scene: blocks
    goal: { pyramid: [red, blue, yellow] }
    check: across yellow red,blue
groups:
  - say: group the blocks by color
    scene: alike
    goal: { groups: [[red1, red2, red3], [blue1, blue2], green] }
    check: clusters red1,red2,red3 blue1,blue2 green
  - say: Put all the blocks close together
    scene: blocks
    goal: { groups: [[red, blue, green, yellow, purple]] }
    check: clusters red,blue,green,yellow,purple
  - say: separate the red blocks from the blue blocks
    scene: alike
    goal: { groups: [{ label: red block }, { label: blue block }] }
    check: clusters red1,red2,red3 blue1,blue2
  - say: Move the cubes so that each one is next to at least one other cube
    scene: matched
    goal: { groups: [[red, green, blue]] }
    check: clusters red,green,blue
  - say: gather the big blocks together
    scene: sizes
    goal: { groups: [[big_red, big_blue]] }
    check: clusters big_red,big_blue
