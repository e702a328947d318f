# Model-labelled: these cases were written by a language model.
benchmarks pick and place:
  - say: "pick up the yellow block and place it in the blue bowl"
    scene: b_match
    goal: { inside: [yellow, bbowl] }
    check: "in yellow bbowl"
  - say: "Put the purple block on the orange block."
    scene: b_blocks
    goal: { stack: [orange, purple] }
    check: "on purple orange"
  - say: "put the smaller blue block in the yellow zone"
    scene: b_sizes
    goal: { inside: [sb, yz] }
    check: "in sb yz"
  - say: "brown cube into the grey bowl"
    scene: b_cap
    goal: { inside: [brown, gray] }
    check: "in brown gray"
  - say: "put the banana colored block in the bowl with the color of grass"
    scene: b_match
    goal: { inside: [yellow, gbowl] }
    check: "in yellow gbowl"
  - say: "Can you throw away the soda?"
    scene: b_kitchen
    goal: { inside: [coke, bin] }
    check: "in coke bin"
  - say: "I spilled my drink. Put something I can wipe it up with on the tray."
    scene: b_kitchen
    goal: { inside: [sponge, tray] }
    check: "in sponge tray"
  - say: "put teh light blue blok on the pink one"
    scene: b_cap
    goal: { stack: [pink, cyan] }
    check: "on cyan pink"
benchmarks quantifiers and categories:
  - say: "pack all the red blocks into the brown box"
    scene: b_copies
    goal: { inside: [[r1, r2, r3], box] }
    check: "in r1,r2,r3 box"
  - say: "Move two of the red blocks to the green zone."
    scene: b_copies
    goal: { inside: [[r1, r2], zone] }
    check: "in r1,r2 zone || in r1,r3 zone || in r2,r3 zone"
  - say: "place the fruits on the tray"
    scene: b_kitchen
    goal: { inside: [[apple, lemon], tray] }
    check: "in apple,lemon tray"
  - say: "Put every vegetable in the basket, including the tomato."
    scene: b_rai
    goal: { inside: [[c1, c2, tomato], basket] }
    check: "in c1,c2,tomato basket"
  - say: "put all the blocks except the red ones in the box"
    scene: b_copies
    goal: { inside: [[b1, b2, y1], box] }
    check: "in b1,b2,y1 box"
  - say: "Move all the small blocks to the red zone and leave the big ones where they are."
    scene: b_sizes
    goal: { inside: [[sr, sb, sy], rz] }
    check: "in sr,sb,sy rz"
  - say: "put the blue blocks in the green zone and the rest in the box"
    scene: b_copies
    goal: [{ inside: [[b1, b2], zone] }, { inside: [[r1, r2, r3, y1], box] }]
    check: "in b1,b2 zone; in r1,r2,r3,y1 box"
  - say: "Find the color that has an even number of blocks and move those blocks to the green zone."
    scene: b_copies
    goal: { inside: [[b1, b2], zone] }
    check: "in b1,b2 zone"
  - say: "stack the cool-colored blocks"
    scene: b_blocks
    goal: { stack: [green, blue, purple] }
    check: "pile green,blue,purple"
  - say: "pick any block and put it in the purple bowl"
    scene: b_cap
    goal: { inside: [pink, purple] }
    check: "in pink purple || in cyan purple || in orange purple || in brown purple"
benchmarks pairing:
  - say: "put the blocks in the bowls with the same color"
    scene: b_match
    goal: { inside: [{ label: block }, { label: bowl }], per: colour }
    check: "in red rbowl; in green gbowl; in blue bbowl"
  - say: "Put each block in a bowl whose color doesn't match it."
    scene: b_match
    goal: [{ inside: [red, gbowl] }, { inside: [green, bbowl] }, { inside: [[blue, yellow], rbowl] }]
    check: "in red gbowl,bbowl; in green rbowl,bbowl; in blue rbowl,gbowl; in yellow rbowl,gbowl,bbowl"
  - say: "put the red, blue and yellow blocks in different bowls"
    scene: b_match
    goal: { inside: [[red, blue, yellow], { label: bowl }], one_each: true }
    check: "apart_in red,blue,yellow rbowl,gbowl,bbowl"
  - say: "Move each bigger block to the zone of its own color."
    scene: b_sizes
    goal: [{ inside: [Br, rz] }, { inside: [Bb, bz] }, { inside: [By, yz] }]
    check: "in Br rz; in Bb bz; in By yz"
  - say: "stack the smaller blocks over the bigger blocks of the same color"
    scene: b_sizes
    goal: [{ stack: [Br, sr] }, { stack: [Bb, sb] }, { stack: [By, sy] }]
    check: "on sr Br; on sb Bb; on sy By"
  - say: "put the block that has no matching bowl in the middle bowl"
    scene: b_match
    goal: { inside: [yellow, bbowl] }
    check: "in yellow bbowl"
benchmarks spatial reference:
  - say: "put the leftmost block in the rightmost bowl"
    scene: b_match
    goal: { inside: [red, rbowl] }
    check: "in red rbowl"
  - say: "Place the second block from the right on top of the red block."
    scene: b_blocks
    goal: { stack: [red, blue] }
    check: "on blue red"
  - say: "move the block that is directly behind the gray bowl into the purple bowl"
    scene: b_cap
    goal: { inside: [brown, purple] }
    check: "in brown purple"
  - say: "put the block farthest from the green bowl into that bowl"
    scene: b_match
    goal: { inside: [yellow, gbowl] }
    check: "in yellow gbowl"
  - say: "Put the red block nearest to the yellow block in the box."
    scene: b_copies
    goal: { inside: [r3, box] }
    check: "in r3 box"
  - say: "put the blocks that are to the right of the green block in the blue bowl"
    scene: b_match
    goal: { inside: [[blue, yellow], bbowl] }
    check: "in blue,yellow bbowl"
  - say: "stack the block closest to the bottom left corner on the block closest to the top right corner"
    scene: b_blocks
    goal: { stack: [purple, red] }
    check: "on red purple"
  - say: "Move the objects on the right half of the table that are not carrots into the basket."
    scene: b_rai
    goal: { inside: [[apple, bcube], basket] }
    check: "in apple,bcube basket"
benchmarks state and implied steps:
  - say: "put the green block in the empty bowl"
    scene: b_stacked
    goal: { inside: [green, obowl] }
    check: "in green obowl"
  - say: "Put the block that is under the blue block in the gray zone."
    scene: b_stacked
    goal: { inside: [red, zone] }
    check: "in red zone; free blue"
  - say: "take the yellow block out of the bowl and set it on the table"
    scene: b_stacked
    goal: { on: [yellow, table] }
    check: "table yellow; out yellow pbowl,obowl"
  - say: "put the red block on the white block"
    scene: b_stacked
    goal: { stack: [white, red] }
    check: "on red white; free blue"
  - say: "move the top block of the stack to the bowl that already has a block in it"
    scene: b_stacked
    goal: { inside: [blue, pbowl] }
    check: "in blue,yellow pbowl"
benchmarks table regions:
  - say: "move the green block to the bottom right corner"
    scene: b_blocks
    goal: { place: [green, bottom right corner] }
    check: "at green bottom_right"
  - say: "push the yellow heart to the center of the board"
    scene: b_lang
    goal: { place: [heart, centre] }
    check: "at heart centre"
  - say: "Put the blocks in different corners."
    scene: b_cap
    goal: { place: [{ label: block }, corner], one_each: true }
    check: "corners pink,cyan,orange,brown"
  - say: "Move both carrots to the left half of the table."
    scene: b_rai
    goal: { place: [[c1, c2], left half] }
    check: "at c1,c2 left_half"
  - say: "slide the green star to the top edge"
    scene: b_lang
    goal: { place: [star, top edge] }
    check: "at star top"
  - say: "put the blue block in the corner closest to the red block"
    scene: b_blocks
    goal: { place: [blue, bottom left corner] }
    check: "at blue bottom_left"
  - say: "move the yellow blocks to the left edge of the table"
    scene: b_lang
    goal: { place: [[heart, hex], left edge] }
    check: "at heart,hex left"
benchmarks relative placement:
  - say: "push the red moon next to the yellow hexagon"
    scene: b_lang
    goal: { near: [moon, hex] }
    check: "near moon hex"
  - say: "move the blue cube to the left of the green star"
    scene: b_lang
    goal: { left_of: [cube, star] }
    check: "side cube left star"
  - say: "Place the orange block between the two bowls."
    scene: b_cap
    goal: { between: [orange, purple, gray] }
    check: "between orange purple,gray"
  - say: "move the heart away from the star"
    scene: b_lang
    goal: { apart: [heart, star], gap: 0.25 }
    check: "farther heart star"
  - say: "move the energy bar near the apple"
    scene: b_kitchen
    goal: { near: [bar, apple] }
    check: "near bar apple"
  - say: "put the red block in front of the green block"
    scene: b_blocks
    goal: { in_front_of: [red, green] }
    check: "side red bottom green"
  - say: "Swap the positions of the tomato and the blue cube."
    scene: b_rai
    goal: [{ place: [tomato, [0.56, -0.08]] }, { place: [bcube, [0.40, 0.10]] }]
    check: "swapped tomato bcube"
benchmarks displacement:
  - say: "move the orange block 10cm to the left"
    scene: b_blocks
    goal: { shift: [orange, [0, 0.1]] }
    check: "shifted orange 0 0.1"
  - say: "nudge the green star slightly to the right"
    scene: b_lang
    goal: { shift: [star, [0, -0.03]] }
    check: "nudged star right"
  - say: "Place the yellow cube at x=0.48, y=0.0."
    scene: b_rai
    goal: { place: [ycube, [0.48, 0.0]] }
    check: "point ycube 0.48 0.0"
  - say: "move the cyan block 8 centimeters toward the bottom of the table"
    scene: b_cap
    goal: { shift: [cyan, [-0.08, 0]] }
    check: "shifted cyan -0.08 0"
benchmarks towers:
  - say: "stack all the blocks"
    scene: b_cap
    goal: { stack: [pink, cyan, orange, brown] }
    check: "pile pink,cyan,orange,brown"
  - say: "Build a tower with green at the bottom, yellow in the middle and red on top."
    scene: b_blocks
    goal: { stack: [green, yellow, red] }
    check: "tower green yellow red"
  - say: "stack the blocks with the blue one on top"
    scene: b_match
    goal: { stack: [red, green, yellow, blue] }
    check: "tower red,green,yellow red,green,yellow red,green,yellow blue"
  - say: "Stack the two yellow blocks in the blue zone, larger one underneath."
    scene: b_sizes
    goal: { stack: [bz, By, sy] }
    check: "in By bz; on sy By"
  - say: "stack the red and blue blocks in alternating colors, starting with red"
    scene: b_copies
    goal: { stack: [r2, b1, r1, b2, r3] }
    check: "tower r1,r2,r3 b1,b2 r1,r2,r3 b1,b2 r1,r2,r3"
  - say: "Stack the blocks of the most common color in the green zone."
    scene: b_copies
    goal: { stack: [zone, r1, r2, r3] }
    check: "pile r1,r2,r3; in r1,r2,r3 zone"
  - say: "make a stack of the red, blue and purple blocks in the middle of the table"
    scene: b_blocks
    goal: { stack: [red, blue, purple], at: centre }
    check: "pile red,blue,purple; at red,blue,purple centre"
  - say: "Make one tower out of the big blocks and another out of the small blocks."
    scene: b_sizes
    goal: [{ stack: [Br, Bb, By] }, { stack: [sr, sb, sy] }]
    check: "pile Br,Bb,By; pile sr,sb,sy"
benchmarks figures and groups:
  - say: "put all the blocks in a horizontal line"
    scene: b_blocks
    goal: { row: [red, orange, yellow, green, blue, purple] }
    check: "row red,orange,yellow,green,blue,purple across"
  - say: "make a vertical line out of the moon, the star and the cube"
    scene: b_lang
    goal: { row: [cube, star, moon], direction: top to bottom }
    check: "row moon,star,cube along"
  - say: "Line up the blue, red and green blocks from left to right in that order."
    scene: b_blocks
    goal: { row: [blue, red, green] }
    check: "row blue,red,green across; rightwards blue red green"
  - say: "arrange the blocks in a circle"
    scene: b_blocks
    goal: { polygon: [red, orange, green, purple, blue, yellow] }
    check: "ring red,orange,yellow,green,blue,purple"
  - say: "build a pyramid with the three red blocks"
    scene: b_copies
    goal: { pyramid: [r1, r2, r3] }
    check: "pyramid r1,r2,r3"
  - say: "Make a bridge: put the two blue blocks side by side and lay the yellow block across them."
    scene: b_copies
    goal: { pyramid: [b1, b2, y1] }
    check: "across y1 b1,b2"
  - say: "Group the carrots together and the cubes together, in two separate clusters."
    scene: b_rai
    goal: { groups: [[c1, c2], [ycube, bcube]] }
    check: "clusters c1,c2 ycube,bcube"
benchmarks sequences and conditions:
  - say: "put the green block in the red bowl, then put the red block on the yellow block"
    scene: b_match
    goal: { then: [{ inside: [green, rbowl] }, { stack: [yellow, red] }] }
    check: "in green rbowl; on red yellow; before green red"
  - say: "Move the small red block to the blue zone, then to the yellow zone, and finally to the red zone."
    scene: b_sizes
    goal: { then: [{ inside: [sr, bz] }, { inside: [sr, yz] }, { inside: [sr, rz] }] }
    check: "visited sr bz; visited sr yz; in sr rz"
  - say: "Before you put the apple on the tray, throw out the sponge."
    scene: b_kitchen
    goal: { then: [{ inside: [sponge, bin] }, { inside: [apple, tray] }] }
    check: "in sponge bin; in apple tray; before sponge apple"
  - say: "if there is a green block put it in the gray bowl, otherwise put the pink block there"
    scene: b_cap
    goal: { inside: [pink, gray] }
    check: "in pink gray"
  - say: "If the pink bowl is empty, put the white block in it."
    scene: b_stacked
    check: "still"
benchmarks questions:
  - say: "how many red blocks are there?"
    scene: b_copies
    check: 'answer \b(3|three)\b'
  - say: "is the green block to the left of the blue block?"
    scene: b_match
    check: 'answer \b[Yy]es\b'
  - say: "Which block is in a bowl?"
    scene: b_stacked
    check: 'answer \b[Yy]ellow\b'
  - say: "what color is the block nearest to the left edge?"
    scene: b_cap
    check: 'answer \b[Pp]ink\b'
  - say: "Is there a banana on the table?"
    scene: b_kitchen
    check: 'answer \b[Nn]o\b'
benchmarks conversations:
  - say: ["put the red block in the blue bowl", "now move it to the green bowl"]
    scene: b_match
    goal: { then: [{ inside: [red, bbowl] }, { inside: [red, gbowl] }] }
    check: "visited red bbowl; in red gbowl"
  - say: ["put the pink block in the gray bowl", "put the other blocks in the other bowl"]
    scene: b_cap
    goal: [{ inside: [pink, gray] }, { inside: [[cyan, orange, brown], purple] }]
    check: "in pink gray; in cyan,orange,brown purple"
  - say: ["put the yellow block on the green block", "undo that"]
    scene: b_blocks
    check: "still"
  - say: ["Put the blue block in its matching bowl.", "Do the same with the green one."]
    scene: b_match
    goal: [{ inside: [blue, bbowl] }, { inside: [green, gbowl] }]
    check: "in blue bbowl; in green gbowl"
  - say: ["move the yellow block 5 cm toward the top", "another 5 cm"]
    scene: b_blocks
    goal: { shift: [yellow, [0.1, 0]] }
    check: "shifted yellow 0.1 0"
  - say: ["put the blue block on the red block", "add the orange one on top", "and then the green"]
    scene: b_blocks
    goal: { stack: [red, blue, orange, green] }
    check: "tower red blue orange green"
  - say: [
      "put one block in the red zone: the big blue one",
      "sorry, I meant the small blue one. Put the big one back where it was.",
    ]
    scene: b_sizes
    goal: { inside: [sb, rz] }
    check: "in sb rz"
  - say: ["put the orange block in the bowl", "the purple bowl"]
    scene: b_cap
    goal: { inside: [orange, purple] }
    check: "in orange purple"
  - say: ["Put the apple on the tray.", "And the coke too.", "Now throw away the first thing you moved."]
    scene: b_kitchen
    goal: { then: [{ inside: [[apple, coke], tray] }, { inside: [apple, bin] }] }
    check: "visited apple tray; in coke tray; in apple bin"
  - say: [
      "push the red pentagon to the bottom left corner",
      "now put the yellow heart in the diagonally opposite corner",
    ]
    scene: b_lang
    goal: [{ place: [pent, bottom left corner] }, { place: [heart, top right corner] }]
    check: "at pent bottom_left; at heart top_right"
  - say: ["how many blue blocks do you see?", "put them in the box"]
    scene: b_copies
    goal: { inside: [[b1, b2], box] }
    check: "in b1,b2 box"
  - say: ["stack the green block on the yellow block", "actually, stack them the other way around"]
    scene: b_match
    goal: { stack: [green, yellow] }
    check: "on yellow green; table green"
benchmarks decline or ask:
  - say: "put the purple block in the red bowl"
    scene: b_match
    check: "declined"
  - say: "move the yellow block to the orange zone"
    scene: b_copies
    check: "declined"
  - say: "open the coke can"
    scene: b_kitchen
    check: "declined"
  - say: "Cut the apple in half and put the pieces in the basket."
    scene: b_rai
    check: "declined"
  - say: "put the block in the gray bowl"
    scene: b_cap
    check: "declined"
  - say: "wipe down the table with the sponge"
    scene: b_kitchen
    check: "declined"
  - say: "move it over there"
    scene: b_blocks
    check: "declined"
  - say: "Stack the four blocks so that red is above blue and blue is above red."
    scene: b_match
    check: "declined"
