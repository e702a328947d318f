# Model-labelled: these instructions, goals and checks were written by a language model and have not been run.
tasks attributes and loose naming: # 8
  - say: "Set the smaller of the two green blocks down on the larger red one."
    scene: tasks_sizes
    goal: { stack: [big_red, small_green] }
    check: on small_green big_red
  - say: "drop the banana-colored cube into the bowl that's the color of grass"
    scene: tasks_bowls
    goal: { inside: [yellow, green_bowl] }
    check: in yellow green_bowl
  - say: "The navy brick belongs in the gray dish."
    scene: tasks_line
    goal: { inside: [dark, grey_bowl] }
    check: in dark grey_bowl
  - say: "Collect both shades of blue in the yellow bowl."
    scene: tasks_line
    goal: { inside: [[dark, light], yellow_bowl] }
    check: in dark,light yellow_bowl
  - say: "surround the violet block with the warm-colored ones"
    scene: tasks_plain
    goal: { polygon: [red, orange, yellow], around: purple }
    check: around red,orange,yellow purple
  - say: "Anything red goes in the basket, food or not."
    scene: tasks_produce
    goal: { inside: [[tomato1, tomato2, red], basket] }
    check: in tomato1,tomato2,red basket
  - say: "Put the object with the same texture as the heart, but a different shape, into the pan. I don't mean the bowl."
    scene: tasks_textures
    goal: { inside: [stripe, pan] }
    check: in stripe pan
  - say: "I'm falling asleep here. Could you put a drink with some caffeine in it on the tray?"
    scene: tasks_snacks
    goal: { inside: [coke, tray] }
    check: in coke tray

tasks position and distance: # 10
  - say: "put the third block from the right in the bowl on the left"
    scene: tasks_line
    goal: { inside: [brown, yellow_bowl] }
    check: in brown yellow_bowl
  - say: "Take the leftmost block and stack it on the rightmost."
    scene: tasks_plain
    goal: { stack: [purple, red] }
    check: on red purple
  - say: "Whichever block is farthest from the yellow bowl should end up inside it."
    scene: tasks_line
    goal: { inside: [orange, yellow_bowl] }
    check: in orange yellow_bowl
  - say: "place the block nearest to the bowl that is farthest from the orange block on top of the brown block"
    scene: tasks_line
    goal: { stack: [brown, pink] }
    check: on pink brown
  - say: "Every block to the right of the brown one goes into the grey bowl."
    scene: tasks_line
    goal: { inside: [[white, orange], grey_bowl] }
    check: in white,orange grey_bowl
  - say: "Pack the vegetables lying on the right half of the table into the box. Tomatoes count."
    scene: tasks_produce
    goal: { inside: [[carrot2, tomato2], box] }
    check: in carrot2,tomato2 box
  - say: "slide the piece closest to the top right corner into the middle of the board"
    scene: tasks_shapes
    goal: { place: [yellow_star, centre] }
    check: at yellow_star centre
  - say: "Of the red blocks, move the one nearest the left edge to the grey zone."
    scene: tasks_counts
    goal: { inside: [r1, zone] }
    check: in r1 zone
  - say: "the two blocks closest to the top edge need to go to the bottom edge"
    scene: tasks_build
    goal: { place: [[k2, w2], bottom edge] }
    check: at k2,w2 bottom
  - say: "Pick up the thing standing between the two plates and put it on the plate behind the green cup."
    scene: tasks_breakfast
    goal: { on: [jar, blue_plate] }
    check: in jar blue_plate

tasks current state and implied steps: # 6
  - say: "Move each block that is sitting on another block to the black zone."
    scene: tasks_stacked
    goal: { inside: [[blue, yellow], zone] }
    check: in blue,yellow zone
  - say: "put the white block in whichever bowl has nothing in it"
    scene: tasks_stacked
    goal: { inside: [white, grey_bowl] }
    check: in white grey_bowl
  - say: "There is a block hidden under the yellow one. I want it in the bowl that already holds something."
    scene: tasks_stacked
    goal: { inside: [green, pink_bowl] }
    check: in green pink_bowl; free yellow
  - say: "Stack the white block directly on the red block."
    scene: tasks_stacked
    goal: { stack: [red, white] }
    check: on white red; free blue
  - say: "Get all the covered blocks into the zone, and only those."
    scene: tasks_stacked
    goal: [{ inside: [[red, green], zone] }, { outside: [[blue, yellow], zone] }]
    check: in red,green zone; out blue,yellow zone; free blue,yellow
  - say: "Rebuild the left-hand stack with its two blocks in the opposite order."
    scene: tasks_stacked
    goal: { stack: [blue, red] }
    check: tower blue red

tasks counting and quantifiers: # 9
  - say: "Find the colour that has the most blocks and put all of those in the box."
    scene: tasks_counts
    goal: { inside: [[r1, r2, r3], box] }
    check: in r1,r2,r3 box
  - say: "move the blocks of every color that occurs an even number of times to the grey zone"
    scene: tasks_counts
    goal: { inside: [[b1, b2, y1, y2], zone] }
    check: in b1,b2,y1,y2 zone
  - say: "One block has no twin. Box it."
    scene: tasks_counts
    goal: { inside: [g1, box] }
    check: in g1 box
  - say: "Exactly two red blocks in the zone please, I don't care which."
    scene: tasks_counts
    goal: { inside: [{ label: red block, any: 2 }, zone] }
    check: count 2 r1,r2,r3 zone
  - say: "I need a sample: one block of each color, in the brown box."
    scene: tasks_counts
    goal: { inside: [[r1, b1, y1, g1], box] }
    check: count 1 r1,r2,r3 box; count 1 b1,b2 box; count 1 y1,y2 box; in g1 box
  - say: "Put one of the red blocks in the box and the remaining reds on the zone."
    scene: tasks_counts
    goal: [{ inside: [r1, box] }, { inside: [[r2, r3], zone] }]
    check: in r1 box; in r2,r3 zone || in r2 box; in r1,r3 zone || in r3 box; in r1,r2 zone
  - say: "throw away cans"
    scene: tasks_snacks
    goal: { inside: [[coke, sprite], bin] }
    check: in coke,sprite bin
  - say: "Would you set out a piece of fruit and a drink that isn't fizzy on the tray for me?"
    scene: tasks_snacks
    goal: { inside: [[apple, water], tray] }
    check: count 1 apple,pear tray; in water tray
  - say: "Move as many black blocks into the green zone as there are white blocks on the table."
    scene: tasks_build
    goal: { inside: [{ label: black block, any: 2 }, zone] }
    check: count 2 k1,k2,k3 zone

tasks pairing and exclusion: # 10
  - say: "Match blocks to bowls by color. If a block has no bowl, let it be."
    scene: tasks_bowls
    goal: [{ inside: [red, red_bowl] }, { inside: [green, green_bowl] }, { inside: [blue, blue_bowl] }]
    check: in red red_bowl; in green green_bowl; in blue blue_bowl
  - say: "put the red, green and blue blocks in bowls with mismatched colors, one per bowl"
    scene: tasks_bowls
    goal: [{ inside: [red, green_bowl] }, { inside: [green, blue_bowl] }, { inside: [blue, red_bowl] }]
    check: in red green_bowl; in green blue_bowl; in blue red_bowl || in red blue_bowl; in green red_bowl; in blue green_bowl
  - say: "In each zone, stack the two blocks of that zone's color, the smaller over the bigger."
    scene: tasks_sizes
    goal:
      - stack: [red_zone, big_red, small_red]
      - stack: [blue_zone, big_blue, small_blue]
      - stack: [green_zone, big_green, small_green]
    check: in big_red red_zone; in big_blue blue_zone; in big_green green_zone; on small_red big_red; on small_blue big_blue; on small_green big_green
  - say: "No big block may be in the zone of its own colour, but each one has to be in some zone. Don't touch the small ones."
    scene: tasks_sizes
    goal: [{ inside: [big_red, green_zone] }, { inside: [big_blue, red_zone] }, { inside: [big_green, blue_zone] }]
    check: in big_red blue_zone,green_zone; in big_blue red_zone,green_zone; in big_green red_zone,blue_zone
  - say: "Give each plate its own cup."
    scene: tasks_breakfast
    goal: [{ on: [red_cup, white_plate] }, { on: [green_cup, blue_plate] }]
    check: apart_in red_cup,green_cup white_plate,blue_plate
  - say: "Sort the patterned objects into the bowls that have the same pattern."
    scene: tasks_textures
    goal: [{ inside: [[stripe, heart], stripe_bowl] }, { inside: [[dot, letter], dot_bowl] }]
    check: in stripe,heart stripe_bowl; in dot,letter dot_bowl
  - say: "All the blocks that are neither red nor blue go in the box."
    scene: tasks_counts
    goal: { inside: [[y1, y2, g1], box] }
    check: in y1,y2,g1 box
  - say: "Load the food into the basket, apart from the carrots. No cubes may get in there."
    scene: tasks_produce
    goal: { inside: [[tomato1, tomato2, corn], basket] }
    check: in tomato1,tomato2,corn basket
  - say: "Of all the loose items, bin whatever can't be eaten or drunk."
    scene: tasks_snacks
    goal: { inside: [sponge, bin] }
    check: in sponge bin
  - say: "push each star next to the cube or pentagon that shares its color"
    scene: tasks_shapes
    goal: [{ near: [green_star, green_cube] }, { near: [yellow_star, yellow_pent] }]
    check: near green_star green_cube; near yellow_star yellow_pent

tasks regions relations and displacement: # 13
  - say: "Send red, orange, blue and purple off to four different corners."
    scene: tasks_plain
    goal: { place: [[red, orange, blue, purple], corner], one_each: true }
    check: corners red,orange,blue,purple
  - say: "push the green star up against the top side of the board"
    scene: tasks_shapes
    goal: { place: [green_star, top edge] }
    check: at green_star top
  - say: "move the yellow block to the corner diagonally opposite the bottom left one"
    scene: tasks_plain
    goal: { place: [yellow, top right corner] }
    check: at yellow top_right
  - say: "Clear the left half of the table by moving its blocks over to the right half."
    scene: tasks_plain
    goal: { place: [[red, orange, yellow], right half] }
    check: at red,orange,yellow right_half
  - say: "slide the blue crescent to the right of the blue cube"
    scene: tasks_shapes
    goal: { right_of: [blue_moon, blue_cube] }
    check: side blue_moon right blue_cube
  - say: "I'd like the yellow block to have the purple block on its left."
    scene: tasks_plain
    goal: { left_of: [purple, yellow] }
    check: side purple left yellow || side yellow right purple
  - say: "place the red moon in between the two stars"
    scene: tasks_shapes
    goal: { between: [red_moon, green_star, yellow_star] }
    check: between red_moon green_star,yellow_star
  - say: "separate the red pentagon from the yellow pentagon, moving just the red one"
    scene: tasks_shapes
    goal: { apart: [red_pent, yellow_pent], gap: 0.2 }
    check: farther red_pent yellow_pent
  - say: "nudge the green cube a tiny bit left"
    scene: tasks_shapes
    goal: { shift: [green_cube, [0, 0.03]] }
    check: nudged green_cube left
  - say: "Bring the green block 12 cm toward the robot and 50 mm to the left."
    scene: tasks_plain
    goal: { shift: [green, [-0.12, 0.05]] }
    check: shifted green -0.12 0.05
  - say: "Move the blue block four inches toward the top of the table."
    scene: tasks_plain
    goal: { shift: [blue, [0.1016, 0]] }
    check: shifted blue 0.1016 0
  - say: "Relocate the red cube to x=0.45, y=0.10 in your base frame."
    scene: tasks_plain
    goal: { place: [red, [0.45, 0.10]] }
    check: point red 0.45 0.10
  - say: "The cups are each in the other's spot. Fix that."
    scene: tasks_breakfast
    goal: [{ place: [red_cup, [0.40, -0.22]] }, { place: [green_cup, [0.40, 0.22]] }]
    check: swapped red_cup green_cup

tasks arrangements: # 13
  - say: "Pile up the primary-colored blocks (as in paint), any order."
    scene: tasks_plain
    goal: { stack: [[red, yellow, blue]] }
    check: pile red,yellow,blue
  - say: "Build a traffic light out of three blocks: a tower reading red, yellow, green from the top down."
    scene: tasks_plain
    goal: { stack: [green, yellow, red] }
    check: tower green yellow red
  - say: "stack all four blocks so that blue ends up on top"
    scene: tasks_bowls
    goal: { stack: [[red, green, yellow], blue] }
    check: tower red,green,yellow red,green,yellow red,green,yellow blue
  - say: "Make a tower of the three blocks that gets narrower as it goes up."
    scene: tasks_textures
    goal: { stack: [wood, stripe, dot] }
    check: tower wood stripe dot
  - say: "On the green zone, stack the black and white blocks in alternating colors, using all five."
    scene: tasks_build
    goal: { stack: [zone, k1, w1, k2, w2, k3] }
    check: tower k1,k2,k3 w1,w2 k1,k2,k3 w1,w2 k1,k2,k3; in k1,k2,k3,w1,w2 zone
  - say: "One stack per colour, please. The lone green one can stay where it is."
    scene: tasks_counts
    goal: [{ stack: [r1, r2, r3] }, { stack: [b1, b2] }, { stack: [y1, y2] }]
    check: pile r1,r2,r3; pile b1,b2; pile y1,y2
  - say: "Line the blocks up in rainbow order, with red at the right-hand end and purple at the left."
    scene: tasks_plain
    goal: { row: [purple, blue, green, yellow, orange, red] }
    check: row purple,blue,green,yellow,orange,red across; rightwards purple blue green yellow orange red
  - say: "put the red, green and blue blocks in a diagonal line"
    scene: tasks_plain
    goal: { row: [red, green, blue], direction: diagonal }
    check: row red,green,blue diagonal
  - say: "Arrange the six blocks as the points of a hexagon."
    scene: tasks_plain
    goal: { polygon: [red, orange, yellow, green, blue, purple] }
    check: ring red,orange,yellow,green,blue,purple
  - say: "Spell a flat letter T: red, orange, yellow from left to right for the bar, and green and blue as the stem coming down from orange."
    scene: tasks_plain
    goal:
      - place: [red, [0.52, 0.08]]
      - place: [orange, [0.52, 0.0]]
      - place: [yellow, [0.52, -0.08]]
      - place: [green, [0.44, 0.0]]
      - place: [blue, [0.36, 0.0]]
    check: row red,orange,yellow across; rightwards red orange yellow; row orange,green,blue along
  - say: "construct a pyramid with the black blocks as the bottom row, the white ones in the middle and the red one at the peak"
    scene: tasks_build
    goal: { pyramid: [k1, k2, k3, w1, w2, red] }
    check: pyramid k1,k2,k3,w1,w2,red; table k1; table k2; table k3; across red w1,w2
  - say: "Make a little bridge, with the white blocks as piers and the red one spanning them."
    scene: tasks_build
    goal: { pyramid: [w1, w2, red] }
    check: across red w1,w2; free w1,w2
  - say: "group the pieces by shape, and keep the groups apart from one another"
    scene: tasks_shapes
    goal: {
      groups: [[red_moon, blue_moon], [blue_cube, green_cube], [yellow_star, green_star], [red_pent, yellow_pent]],
    }
    check: clusters red_moon,blue_moon blue_cube,green_cube yellow_star,green_star red_pent,yellow_pent

tasks sequences and conditions: # 9
  - say: "Before you put the apple on the tray, throw out the sprite."
    scene: tasks_snacks
    goal: { then: [{ inside: [sprite, bin] }, { inside: [apple, tray] }] }
    check: in sprite bin; in apple tray; before sprite apple
  - say: "Put the heart into the pan, then into the polka dot bowl, and finally into the striped bowl."
    scene: tasks_textures
    goal: { then: [{ inside: [heart, pan] }, { inside: [heart, dot_bowl] }, { inside: [heart, stripe_bowl] }] }
    check: visited heart pan; visited heart dot_bowl; in heart stripe_bowl
  - say: "Move the wooden block into the pan and afterwards restore it to its original position."
    scene: tasks_textures
    goal: { then: [{ inside: [wood, pan] }, { place: [wood, [0.40, 0.25]] }] }
    check: visited wood pan; point wood 0.40 0.25
  - say: "First red to the middle, next blue on top of it, and last of all cap them with the block that was closest to the top right corner."
    scene: tasks_plain
    goal: { stack: [red, blue, purple], at: centre }
    check: at red centre; tower red blue purple
  - say: "If there's a yellow bowl put the yellow block in it, otherwise use the middle bowl."
    scene: tasks_bowls
    goal: { inside: [yellow, green_bowl] }
    check: in yellow green_bowl
  - say: "Should you see a banana anywhere, toss the pear in the trash."
    scene: tasks_snacks
    check: still
  - say: "If the reds outnumber the blues, the green block goes on the zone; if not, it goes in the box."
    scene: tasks_counts
    goal: { inside: [g1, zone] }
    check: in g1 zone
  - say: "put the white block into the pink bowl unless something's already in there"
    scene: tasks_stacked
    check: still
  - say: "Provided the blue block is on the red one, move it to the grey bowl and then do the same with the block it was covering."
    scene: tasks_stacked
    goal: { then: [{ inside: [blue, grey_bowl] }, { inside: [red, grey_bowl] }] }
    check: in blue,red grey_bowl; before blue red

tasks questions: # 7
  - say: "how many of the blocks aren't red?"
    scene: tasks_counts
    check: 'answer \b(5|[Ff]ive)\b'
  - say: "Is the yellow block to the left of the red block?"
    scene: tasks_bowls
    check: 'answer \b[Yy]es\b'
  - say: "Does every block have a bowl of its own colour?"
    scene: tasks_bowls
    check: 'answer \b([Nn]o|[Nn]ot)\b'
  - say: "What's underneath the blue block?"
    scene: tasks_stacked
    check: 'answer \b[Rr]ed\b'
  - say: "List the drinks we have."
    scene: tasks_snacks
    check: "answer (?=.*[Cc]oke)(?=.*[Ss]prite)(?=.*[Ww]ater)"
  - say: "Don't move anything, just tell me which block is closest to the grey bowl."
    scene: tasks_line
    check: 'answer \b[Ww]hite\b'
  - say: "which shape is there both a red one and a blue one of"
    scene: tasks_shapes
    check: "answer ([Mm]oon|[Cc]rescent)"

tasks form: # 4
  - say: "lemon -> blue plate, jam -> the other one"
    scene: tasks_breakfast
    goal: [{ on: [lemon, blue_plate] }, { on: [jar, white_plate] }]
    check: in lemon blue_plate; in jar white_plate
  - say: "pUt teh yelow blok   blue bwol,, and gren one too"
    scene: tasks_bowls
    goal: { inside: [[yellow, green], blue_bowl] }
    check: in yellow,green blue_bowl
  - say: "Constraints: 1) both carrots are in the box. 2) The corn is in the container that has no carrots. 3) The red cube rests on the yellow cube. 4) Tomatoes are not moved."
    scene: tasks_produce
    goal: [{ inside: [[carrot1, carrot2], box] }, { inside: [corn, basket] }, { stack: [yellow, red] }]
    check: in carrot1,carrot2 box; in corn basket; on red yellow
  - say: "When I come back, the jam should be standing where it is now, and both cups should be right beside the lemon."
    scene: tasks_breakfast
    goal: { near: [[red_cup, green_cup], lemon] }
    check: near red_cup lemon; near green_cup lemon

tasks decline or query: # 6
  - say: "Put the purple block in the red bowl."
    scene: tasks_bowls
    check: declined
  - say: "I spilled my coke, can you wipe it up with the sponge?"
    scene: tasks_snacks
    check: declined
  - say: "Unscrew the lid of the jam and pour some into the red cup."
    scene: tasks_breakfast
    check: declined
  - say: "push the star to the center"
    scene: tasks_shapes
    check: declined
  - say: "Build a tower of four white blocks."
    scene: tasks_build
    check: declined
  - say: "Those tomatoes look riper than last week's."
    scene: tasks_produce
    check: declined || answer .

tasks conversations: # 15
  - say: ["put the yellow block in the red bowl", "now put the green block in there with it"]
    scene: tasks_bowls
    goal: { inside: [[yellow, green], red_bowl] }
    check: in yellow,green red_bowl
  - say: [
      "Put the two blue blocks in the grey bowl.",
      "Pink goes on top of white.",
      "The blocks you haven't moved or stacked anything on go in the other bowl.",
    ]
    scene: tasks_line
    goal: [{ inside: [[dark, light], grey_bowl] }, { stack: [white, pink] }, { inside: [[brown, orange], yellow_bowl] }]
    check: in dark,light grey_bowl; on pink white; in brown,orange yellow_bowl
  - say: ["Stack the orange block on the blue one.", "Hmm, no. Undo that."]
    scene: tasks_plain
    check: still
  - say: ["move the red block 6 cm to the right", "again", "now half of one of those steps back the other way"]
    scene: tasks_plain
    goal: { shift: [red, [0, -0.09]] }
    check: shifted red 0 -0.09
  - say: ["Put the small red block on the big red block.", "Same for blue.", "And green."]
    scene: tasks_sizes
    goal: [{ stack: [big_red, small_red] }, { stack: [big_blue, small_blue] }, { stack: [big_green, small_green] }]
    check: on small_red big_red; on small_blue big_blue; on small_green big_green
  - say: ["Move the green block to the blue zone.", "The big one."]
    scene: tasks_sizes
    goal: { inside: [big_green, blue_zone] }
    check: in big_green blue_zone
  - say: [
      "Put the coke on the tray.",
      "Sorry, I meant the other soda. Put the coke back where it was and give the tray that one instead.",
    ]
    scene: tasks_snacks
    goal: { inside: [sprite, tray] }
    check: in sprite tray; point coke 0.40 0.27
  - say: ["Put the corn in the basket, then the red cube in the box.", "Which object did you move first?"]
    scene: tasks_produce
    goal: { then: [{ inside: [corn, basket] }, { inside: [red, box] }] }
    check: "in corn basket; in red box; answer [Cc]orn"
  - say: ["Which block is inside a bowl?", "Take it out and set it on the white one."]
    scene: tasks_stacked
    goal: { stack: [white, purple] }
    check: on purple white
  - say: ["make a tower: green at the bottom, then yellow, then red", "now reverse the order"]
    scene: tasks_plain
    goal: { stack: [red, yellow, green] }
    check: tower red yellow green
  - say: ["Lemon on the white plate, please.", "Great, now slice it in half."]
    scene: tasks_breakfast
    goal: { on: [lemon, white_plate] }
    check: in lemon white_plate; declined
  - say: ["Put the yellow blocks in the box.", "Add the green.", "How many blocks are still outside the box?"]
    scene: tasks_counts
    goal: { inside: [[y1, y2, g1], box] }
    check: 'in y1,y2,g1 box; answer \b(5|[Ff]ive)\b'
  - say: ["Put the hexagon in the pan.", "My mistake, I was thinking of the letter."]
    scene: tasks_textures
    goal: { inside: [letter, pan] }
    check: in letter pan
  - say: ["push the yellow pentagon to the left of the blue cube", "other side, actually"]
    scene: tasks_shapes
    goal: { right_of: [yellow_pent, blue_cube] }
    check: side yellow_pent right blue_cube
  - say: [
      "Put the red block in the blue bowl.",
      "Put the blue block in the red bowl.",
      "Reverse only the first of those two moves.",
    ]
    scene: tasks_bowls
    goal: { inside: [blue, red_bowl] }
    check: in blue red_bowl; point red 0.43 -0.08
