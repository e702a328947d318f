# These instructions, goals and checks are model-labelled, by a model that saw neither the prompt nor any reply.
attribute:
  - say: The ball I want in the crate is the purple one.
    scene: toys
    goal: { inside: [purple_ball, crate] }
    check: in purple_ball crate
  - say: Pick up the little yellow block and put it down in the green zone.
    scene: couples
    goal: { inside: [small_yellow, green_zone] }
    check: in small_yellow green_zone
  - say: lift the white cubes into the blue box
    scene: depot
    goal: { inside: [[white1, white2], blue_box] }
    check: in white1,white2 blue_box
loose naming:
  - say: Stick the can of pop in the bin.
    scene: lunch
    goal: { inside: [can, bin] }
    check: in can bin
  - say: put the turquoise cube on the scarlet one
    scene: spaced
    goal: { on: [cyan, red] }
    check: on cyan red
  - say: See the block that's dark as coal? That goes in the white container.
    scene: depot
    goal: { inside: [black, white_box] }
    check: in black white_box
category:
  - say: Clear the drinks into the bin.
    scene: lunch
    goal: { inside: [[can, bottle], bin] }
    check: in can,bottle bin
  - say: Anything green gets put on the mat.
    scene: toys
    goal: { inside: [[green_ball, green_block], mat] }
    check: in green_ball,green_block mat
  - say: load the basket with the things a person could eat
    scene: pantry
    goal: { inside: [[pear, carrot, onion, egg], basket] }
    check: in pear,carrot,onion,egg basket; free jar
position:
  - say: Of the three blue blocks, the middle one goes in the white box.
    scene: depot
    goal: { inside: [blue2, white_box] }
    check: in blue2 white_box
  - say: put the black block in the left-hand box
    scene: depot
    goal: { inside: [black, white_box] }
    check: in black white_box
  - say: Pick the object on the far right and place it on the plate.
    scene: lunch
    goal: { inside: [apple, plate] }
    check: in apple plate
distance:
  - say: Put the ball that's closer to the cone onto the mat.
    scene: toys
    goal: { inside: [green_ball, mat] }
    check: in green_ball mat
  - say: take the blue block that lies the greatest distance from the blue box and drop it in that box
    scene: depot
    goal: { inside: [blue1, blue_box] }
    check: in blue1 blue_box
  - say: Stack the cyan block on whichever other block is farthest from it.
    scene: spaced
    goal: { on: [cyan, green] }
    check: on cyan green
current state:
  - say: The brown block is resting on another block. Put that other block in the yellow bowl.
    scene: loaded
    goal: { inside: [cyan, yellow_bowl] }
    check: in cyan yellow_bowl; free brown
  - say: add the pink block to the bowl that's occupied
    scene: loaded
    goal: { inside: [pink, red_bowl] }
    check: in pink red_bowl
  - say: Every block that is currently stacked on another block should be moved to the yellow bowl.
    scene: loaded
    goal: { inside: [[brown, orange], yellow_bowl] }
    check: in brown,orange yellow_bowl
counting:
  - say: Put the blocks whose color appears three times into the white box.
    scene: depot
    goal: { inside: [[blue1, blue2, blue3], white_box] }
    check: in blue1,blue2,blue3 white_box
  - say: one of the blocks doesn't have a twin of the same colour, put it in the green bowl
    scene: sorting
    goal: { inside: [pink, green_bowl] }
    check: in pink green_bowl
  - say: Are there more blue blocks or white blocks? Whichever there are fewer of, move those to the blue box.
    scene: depot
    goal: { inside: [[white1, white2], blue_box] }
    check: in white1,white2 blue_box
quantifiers:
  - say: Move a pair of blue blocks to the white box.
    scene: depot
    goal: { inside: [{ label: blue block, any: 2 }, white_box] }
    check: count 2 blue1,blue2,blue3 white_box
  - say: put the puck on the mat and pack both of the balls in the crate
    scene: toys
    goal: [{ inside: [puck, mat] }, { inside: [[green_ball, purple_ball], crate] }]
    check: in puck mat; in green_ball,purple_ball crate
  - say: Half of the orange blocks should go in the bowl.
    scene: census
    goal: { inside: [{ label: orange block, any: 2 }, bowl] }
    check: count 2 orange1,orange2,orange3,orange4 bowl
free choice:
  - say: I just need one ball on the mat, doesn't matter which.
    scene: toys
    goal: { inside: [{ label: ball, any: 1 }, mat] }
    check: count 1 green_ball,purple_ball mat
  - say: Choose one of the zones and put the big green block there.
    scene: couples
    goal: { inside: [big_green, [yellow_zone, green_zone]] }
    check: in big_green yellow_zone,green_zone
  - say: get the red block into one of the table's corners
    scene: spaced
    goal: { place: [red, corner] }
    check: corners red
pairing:
  - say: Color-match the blocks to the zones.
    scene: couples
    goal: { inside: [{ label: block }, { label: zone }], per: colour }
    check: in small_green,big_green green_zone; in small_yellow,big_yellow yellow_zone
  - say: Split the two white blocks between the boxes, one in each.
    scene: depot
    goal: { inside: [[white1, white2], [white_box, blue_box]], one_each: true }
    check: apart_in white1,white2 white_box,blue_box
  - say: for every bowl, find the block with that bowl's color and place it inside
    scene: matched
    goal: { inside: [{ label: block }, { label: bowl }], per: colour }
    check: in red red_bowl; in green green_bowl; in blue blue_bowl
negation:
  - say: Leave the blue blocks where they are and put all the other blocks in the white box.
    scene: depot
    goal: { inside: [[white1, white2, black], white_box] }
    check: in white1,white2,black white_box
  - say: put each big block in the zone that doesn't match its color
    scene: couples
    goal: [{ inside: [big_green, yellow_zone] }, { inside: [big_yellow, green_zone] }]
    check: in big_green yellow_zone; in big_yellow green_zone
  - say: Put the tomato on the plate, not in the bin.
    scene: lunch
    goal: { inside: [tomato, plate] }
    check: in tomato plate
support:
  - say: Balance the cone on the green block.
    scene: toys
    goal: { on: [cone, green_block] }
    check: on cone green_block
  - say: lift the orange block down from the gray one onto the tabletop
    scene: loaded
    goal: { on: [orange, table] }
    check: table orange; out orange red_bowl,yellow_bowl
  - say: Use the puck as a base for the orange block.
    scene: toys
    goal: { on: [orange_block, puck] }
    check: on orange_block puck
regions:
  - say: Relocate the green block to the top-left quadrant.
    scene: spaced
    goal: { place: [green, top left quadrant] }
    check: at green top_left_quarter
  - say: the gray and cyan blocks are on the wrong half of the table, move them over to the right half
    scene: spaced
    goal: { place: [[gray, cyan], right half] }
    check: at gray,cyan right_half
  - say: Tuck the red block into the near right-hand corner.
    scene: spaced
    goal: { place: [red, bottom right corner] }
    check: at red bottom_right
relative:
  - say: Place the red block just left of the cyan one.
    scene: spaced
    goal: [{ left_of: [red, cyan] }, { near: [red, cyan] }]
    check: side red left cyan; near red cyan
  - say: have the gray block and the yellow block trade places
    scene: spaced
    goal: [{ place: [gray, [0.35, -0.08]] }, { place: [yellow, [0.62, 0.20]] }]
    check: swapped gray yellow
  - say: There's a gap between the gray block and the red block. Put the cyan block in it.
    scene: spaced
    goal: { between: [cyan, gray, red] }
    check: between cyan gray,red
displacement:
  - say: Move the yellow block 7 cm farther away from you.
    scene: spaced
    goal: { shift: [yellow, [0.07, 0]] }
    check: shifted yellow 0.07 0
  - say: "target coordinates for the green block: x 0.45 m, y 0.02 m"
    scene: spaced
    goal: { place: [green, [0.45, 0.02]] }
    check: point green 0.45 0.02
  - say: Scoot the cyan block left a bit.
    scene: spaced
    goal: { shift: [cyan, [0, 0.05]] }
    check: nudged cyan left
towers:
  - say: Stack three blocks like a traffic light, so red is highest, yellow is in the middle and green is lowest.
    scene: spaced
    goal: { stack: [green, yellow, red] }
    check: tower green yellow red
  - say: put the blue blocks one on top of another
    scene: depot
    goal: { stack: [[blue1, blue2, blue3]] }
    check: pile blue1,blue2,blue3
  - say: In the center of the table, erect a two-block tower with gray underneath and cyan above.
    scene: spaced
    goal: { stack: [gray, cyan], at: centre }
    check: tower gray cyan; at gray,cyan centre
flat figures:
  - say: Set the red, gray, cyan and green blocks out as the four corners of a square.
    scene: spaced
    goal: { polygon: [[red, gray, cyan, green]] }
    check: ring red,gray,cyan,green
  - say: i want the blocks side by side in one row, going from the biggest at the left end down to the smallest at the right
    scene: steps
    goal: { row: [first, second, third, fourth] }
    check: row first,second,third,fourth across; rightwards first second third fourth
  - say: Position the yellow, green and gray blocks so they form an equilateral triangle.
    scene: spaced
    goal: { polygon: [[yellow, green, gray]] }
    check: ring yellow,green,gray
layered:
  - say: Turn the three blue blocks into a pyramid.
    scene: depot
    goal: { pyramid: [[blue1, blue2, blue3]] }
    check: pyramid blue1,blue2,blue3
  - say: "Pyramid time. Lower layer: the cyan and gray blocks. Upper layer: the red block."
    scene: spaced
    goal: { pyramid: [[cyan, gray], red] }
    check: across red cyan,gray
  - say: build the tallest pyramid you can, using every block on the table
    scene: depot
    goal: { pyramid: { label: block } }
    check: pyramid blue1,blue2,blue3,white1,white2,black
groups:
  - say: Huddle the blue blocks together.
    scene: depot
    goal: { groups: [[blue1, blue2, blue3]] }
    check: clusters blue1,blue2,blue3
  - say: Organize the blocks into two groups on the table according to their size.
    scene: couples
    goal: { groups: [[big_green, big_yellow], [small_green, small_yellow]] }
    check: clusters big_green,big_yellow small_green,small_yellow
  - say: rearrange the blocks so that like colours sit with each other and the different colours are kept apart
    scene: couples
    goal: { groups: [[big_green, small_green], [big_yellow, small_yellow]] }
    check: clusters big_green,small_green big_yellow,small_yellow
sequence:
  - say: Once you have put the sponge in the bin, put the banana on the plate.
    scene: lunch
    goal: { then: [{ inside: [sponge, bin] }, { inside: [banana, plate] }] }
    check: in sponge bin; in banana plate; before sponge banana
  - say: "Fill the crate in this order: puck, cone, green block."
    scene: toys
    goal: { then: [{ inside: [puck, crate] }, { inside: [cone, crate] }, { inside: [green_block, crate] }] }
    check: in puck,cone,green_block crate; before puck cone; before cone green_block
  - say: put the black block in the white box, take it out again, and finish with it in the blue box
    scene: depot
    goal: { then: [{ inside: [black, white_box] }, { inside: [black, blue_box] }] }
    check: visited black white_box; in black blue_box
implied steps:
  - say: Set the gray block on the pink block.
    scene: loaded
    goal: { on: [gray, pink] }
    check: on gray pink; free orange
  - say: I know it's buried, but I need the cyan block in the red bowl.
    scene: loaded
    goal: { inside: [cyan, red_bowl] }
    check: in cyan red_bowl; free brown
  - say: put the cyan block straight on top of the gray block, nothing in between
    scene: loaded
    goal: { on: [cyan, gray] }
    check: on cyan gray; free brown,orange
conditions:
  - say: Provided the white block is in the red bowl, put the pink block in the yellow bowl.
    scene: loaded
    goal: { inside: [pink, yellow_bowl] }
    check: in pink yellow_bowl
  - say: Put a pear on the plate if we have one. If we don't, the apple will do.
    scene: lunch
    goal: { inside: [apple, plate] }
    check: in apple plate
  - say: move the cone to the crate, but only if there's a yellow ball
    scene: toys
    goal: { inside: [cone, crate], when: { label: yellow ball } }
    check: still
follow-ups:
  - say: ["Put the green ball in the crate.", "The other ball goes on the mat."]
    scene: toys
    goal: [{ inside: [green_ball, crate] }, { inside: [purple_ball, mat] }]
    check: in green_ball crate; in purple_ball mat
  - say: ["set the yellow block on the gray block", "no, I preferred it the way it was before"]
    scene: spaced
    goal: { then: [{ on: [yellow, gray] }, { place: [yellow, [0.35, -0.08]] }] }
    check: still
  - say: ["Shift the green block 6 cm to the left.", "Keep going, another 4 cm."]
    scene: spaced
    goal: { shift: [green, [0, 0.1]] }
    check: shifted green 0 0.1
questions:
  - say: What's the total number of boxes on the table?
    scene: depot
    check: answer ^(there are )?(2|two)\b
  - say: Tell me which bowl the white block is in.
    scene: loaded
    check: answer ^(?!.*yellow).*\bred\b
  - say: does the gray block have something on top of it
    scene: loaded
    check: answer ^(yes\b|the orange block)
polite:
  - say: Sorry to bother you, but might I ask you to place the banana on the plate?
    scene: lunch
    goal: { inside: [banana, plate] }
    check: in banana plate
  - say: do me a favor and stack the green block on the cyan one, would you
    scene: spaced
    goal: { on: [green, cyan] }
    check: on green cyan
  - say: Kindly return the puck and the cone to the crate. Many thanks!
    scene: toys
    goal: { inside: [[puck, cone], crate] }
    check: in puck,cone crate
fragments:
  - say: into the bin with the sponge
    scene: lunch
    goal: { inside: [sponge, bin] }
    check: in sponge bin
  - say: gray one over beside the yellow
    scene: spaced
    goal: { near: [gray, yellow] }
    check: near gray yellow
  - say: Apple & tomato onto the plate
    scene: lunch
    goal: { inside: [[apple, tomato], plate] }
    check: in apple,tomato plate
end states:
  - say: There shouldn't be anything left in the red bowl.
    scene: loaded
    goal: { outside: [white, red_bowl] }
    check: out white red_bowl
  - say: In the final arrangement, both small blocks lie within the yellow zone.
    scene: couples
    goal: { inside: [[small_green, small_yellow], yellow_zone] }
    check: in small_green,small_yellow yellow_zone
  - say: The task is complete when the red block supports the yellow block and the cyan block is at the left edge.
    scene: spaced
    goal: [{ on: [yellow, red] }, { place: [cyan, left edge] }]
    check: on yellow red; at cyan left
typos:
  - say: put the bananna on hte palte
    scene: lunch
    goal: { inside: [banana, plate] }
    check: in banana plate
  - say: Move blakc block too the wite box..
    scene: depot
    goal: { inside: [black, white_box] }
    check: in black white_box
  - say: pick up grren ball an put in crate
    scene: toys
    goal: { inside: [green_ball, crate] }
    check: in green_ball crate
pushing:
  - say: Slide the puck across onto the blue mat.
    scene: toys
    goal: { inside: [puck, mat] }
    check: in puck mat
  - say: give the red block a 10 cm push toward the bottom of the table
    scene: spaced
    goal: { shift: [red, [-0.1, 0]] }
    check: shifted red -0.1 0
  - say: Push the two blue blocks into the bottom left corner without moving the other blocks.
    scene: alike
    goal: { place: [[blue1, blue2], bottom left corner] }
    check: at blue1,blue2 bottom_left
absent:
  - say: Lay the fork on the plate.
    scene: lunch
    check: declined
  - say: move the big yellow block over to the purple zone
    scene: couples
    check: declined
  - say: Both black blocks go in the white box.
    scene: depot
    check: declined
beyond the arm:
  - say: Peel the banana and leave it on the plate.
    scene: lunch
    check: declined
  - say: glue the red block to the gray block
    scene: spaced
    check: declined
  - say: Go to the kitchen and rinse out the sponge.
    scene: lunch
    check: declined
ambiguous:
  - say: The ball belongs on the mat.
    scene: toys
    check: declined
  - say: put the puck next to that thing
    scene: toys
    check: declined
  - say: Place my favourite block in the yellow bowl.
    scene: loaded
    check: declined
