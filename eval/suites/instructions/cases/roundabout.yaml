# These instructions, goals and checks are model-labelled, by a model that saw neither the prompt nor any reply.
attribute:
  - say: Grab the blue cylinder and stick it in the brown box.
    scene: shapes
    goal: { inside: [blue_cylinder, box] }
    check: in blue_cylinder box
  - say: There are two red blocks. Take the big one over to the blue zone.
    scene: sizes
    goal: { inside: [big_red, blue_zone] }
    check: in big_red blue_zone
  - say: set the tiniest block on top of the biggest
    scene: steps
    goal: { on: [fourth, first] }
    check: on fourth first
loose naming:
  - say: pop the rubber in the basket
    scene: desk
    goal: { inside: [eraser, basket] }
    check: in eraser basket
  - say: Place the chocolate-colored piece on the snow-colored piece.
    scene: scatter
    goal: { on: [brown, white] }
    check: on brown white
  - say: transfer the yellow sphere to the carton
    scene: shapes
    goal: { inside: [yellow_ball, box] }
    check: in yellow_ball box
category:
  - say: The vegetables need to go in the basket.
    scene: pantry
    goal: { inside: [[carrot, onion], basket] }
    check: in carrot,onion basket
  - say: Pack all red objects into the brown box, whatever their shape.
    scene: shapes
    goal: { inside: [[red_cylinder, red_cube], box] }
    check: in red_cylinder,red_cube box
  - say: collect the warm-toned blocks in the green bowl
    scene: bowls
    goal: { inside: [[red, yellow], green_bowl] }
    check: in red,yellow green_bowl
position:
  - say: Counting from the right, take the second orange block and put it on the tray.
    scene: census
    goal: { inside: [orange3, tray] }
    check: in orange3 tray
  - say: drop the pink block in the middle bowl
    scene: sorting
    goal: { inside: [pink, white_bowl] }
    check: in pink white_bowl
  - say: Any blocks that are to the right of the white block should be put in the bowl.
    scene: census
    goal: { inside: [[orange3, purple2, orange4], bowl] }
    check: in orange3,purple2,orange4 bowl
distance:
  - say: Whichever green block is nearer to the yellow bowl, put that one in the white bowl.
    scene: sorting
    goal: { inside: [green2, white_bowl] }
    check: in green2 white_bowl
  - say: find the block furthest away from the brown block and stack it on the pink block
    scene: scatter
    goal: { on: [white, pink] }
    check: on white pink
  - say: Put the two blocks closest to the left edge of the table on the tray.
    scene: census
    goal: { inside: [[orange1, purple1], tray] }
    check: in orange1,purple1 tray
current state:
  - say: Take the top block off the tower and put it in the box.
    scene: heaps
    goal: { inside: [purple, box] }
    check: in purple box
  - say: whatever's in the bowl right now, move it to the gray box
    scene: heaps
    goal: { inside: [red, box] }
    check: in red box
  - say: One of the bowls has nothing in it. Put the blue block in that one.
    scene: stacked
    goal: { inside: [blue, white_bowl] }
    check: in blue white_bowl
counting:
  - say: There's one colour with exactly two blocks. Put those blocks on the tray.
    scene: census
    goal: { inside: [[purple1, purple2], tray] }
    check: in purple1,purple2 tray
  - say: move the block whose color is the rarest into the white bowl
    scene: sorting
    goal: { inside: [pink, white_bowl] }
    check: in pink white_bowl
  - say: See which color you have the most blocks of and load all of those onto the tray.
    scene: census
    goal: { inside: [[orange1, orange2, orange3, orange4], tray] }
    check: in orange1,orange2,orange3,orange4 tray
quantifiers:
  - say: I need exactly three of the orange blocks on the tray.
    scene: census
    goal: { inside: [{ label: orange block, any: 3 }, tray] }
    check: count 3 orange1,orange2,orange3,orange4 tray
  - say: put every single cube in the green zone
    scene: shapes
    goal: { inside: [[blue_cube, red_cube, yellow_cube], zone] }
    check: in blue_cube,red_cube,yellow_cube zone
  - say: Put both yellow blocks in the white bowl. All remaining blocks go in the green bowl.
    scene: sorting
    goal: [{ inside: [[yellow1, yellow2], white_bowl] }, { inside: [[green1, green2, pink], green_bowl] }]
    check: in yellow1,yellow2 white_bowl; in green1,green2,pink green_bowl
free choice:
  - say: Pick a cylinder, either one is fine, and put it in the box.
    scene: shapes
    goal: { inside: [{ label: cylinder, any: 1 }, box] }
    check: count 1 red_cylinder,blue_cylinder box
  - say: put the pink block in whichever bowl you like
    scene: sorting
    goal: { inside: [pink, [green_bowl, white_bowl, yellow_bowl]] }
    check: in pink green_bowl,white_bowl,yellow_bowl
  - say: The onion can go on the plate or in the basket, your call.
    scene: pantry
    goal: { inside: [onion, [plate, basket]] }
    check: in onion plate,basket
pairing:
  - say: Each green or yellow block belongs in the bowl that's the same colour as it is. Put them there.
    scene: sorting
    goal: [{ inside: [[green1, green2], green_bowl] }, { inside: [[yellow1, yellow2], yellow_bowl] }]
    check: in green1,green2 green_bowl; in yellow1,yellow2 yellow_bowl
  - say: give each of the four blocks its own corner of the table
    scene: steps
    goal: { place: [{ label: block }, corner], one_each: true }
    check: corners first,second,third,fourth
  - say: Stand each cylinder on the cube that shares its color.
    scene: shapes
    goal: [{ on: [red_cylinder, red_cube] }, { on: [blue_cylinder, blue_cube] }]
    check: on red_cylinder red_cube; on blue_cylinder blue_cube
negation:
  - say: Apart from the orange ones, all the blocks should go in the bowl.
    scene: census
    goal: { inside: [[purple1, purple2, white], bowl] }
    check: in purple1,purple2,white bowl
  - say: put the cubes in the box but don't touch the yellow one
    scene: shapes
    goal: { inside: [[blue_cube, red_cube], box] }
    check: in blue_cube,red_cube box
  - say: Move the block that is neither green nor yellow to the yellow bowl.
    scene: sorting
    goal: { inside: [pink, yellow_bowl] }
    check: in pink yellow_bowl
support:
  - say: Rest the eraser on the book.
    scene: desk
    goal: { on: [eraser, book] }
    check: on eraser book
  - say: fish the red block out of the bowl and leave it on the table
    scene: heaps
    goal: { on: [red, table] }
    check: table red; out red bowl,box
  - say: Bridge the gap between the blue block and the red block with the yellow one, so it sits on both.
    scene: planks
    goal: { pyramid: [[red, blue], long] }
    check: across long red,blue
regions:
  - say: Park the orange block in the corner that's nearest you on your left.
    scene: scatter
    goal: { place: [orange, bottom left corner] }
    check: at orange bottom_left
  - say: pick up the white block and place it right in the middle of the workspace
    scene: scatter
    goal: { place: [white, centre] }
    check: at white centre
  - say: Take the black block and the pink block to the far edge of the table.
    scene: scatter
    goal: { place: [[black, pink], top edge] }
    check: at black,pink top
relative:
  - say: Set the die down beside the glue bottle.
    scene: desk
    goal: { near: [die, bottle] }
    check: near die bottle
  - say: place the orange block halfway between the black one and the brown one
    scene: scatter
    goal: { between: [orange, black, brown] }
    check: between orange black,brown; point orange 0.45 -0.05
  - say: Put the black block on the orange block's right-hand side.
    scene: scatter
    goal: { right_of: [black, orange] }
    check: side black right orange
displacement:
  - say: Translate the brown block 80 mm to the left.
    scene: scatter
    goal: { shift: [brown, [0, 0.08]] }
    check: shifted brown 0 0.08
  - say: bring the orange block a tad closer to you
    scene: scatter
    goal: { shift: [orange, [-0.05, 0]] }
    check: nudged orange bottom
  - say: Position the pink block 12 centimeters behind the black block.
    scene: scatter
    goal: { offset: [pink, black, [0.12, 0]] }
    check: side pink top black; spaced pink black 0.12
towers:
  - say: Make a stack of three with the black block sandwiched between the white one below and the pink one above.
    scene: scatter
    goal: { stack: [white, black, pink] }
    check: tower white black pink
  - say: pile all four blocks up so they get smaller as you go up
    scene: steps
    goal: { stack: [first, second, third, fourth] }
    check: tower first second third fourth
  - say: Build a tower of the cubes inside the green zone, finishing with the blue cube.
    scene: shapes
    goal: { stack: [[red_cube, yellow_cube], blue_cube], at: zone }
    check: tower red_cube,yellow_cube red_cube,yellow_cube blue_cube; in red_cube,yellow_cube,blue_cube zone
flat figures:
  - say: "Lay out a row that reads, left to right: brown, white, pink, black."
    scene: scatter
    goal: { row: [brown, white, pink, black] }
    check: row brown,white,pink,black across; rightwards brown white pink black
  - say: use all five blocks to make a ring on the table
    scene: scatter
    goal: { polygon: { label: block } }
    check: ring white,black,orange,pink,brown
  - say: Put the blocks in a straight line running from the near side of the table to the far side.
    scene: steps
    goal: { row: { label: block }, direction: bottom to top }
    check: row first,second,third,fourth along
layered:
  - say: Construct a two-level pyramid from the white, black and brown blocks.
    scene: scatter
    goal: { pyramid: [[white, black, brown]] }
    check: pyramid white,black,brown
  - say: I want a little pyramid with the white block as its peak, resting on the two purple ones
    scene: census
    goal: { pyramid: [[purple1, purple2], white] }
    check: across white purple1,purple2
  - say: stack the blocks pyramid-style, three on the bottom, two in the middle and one on top
    scene: zones
    goal: { pyramid: { label: block } }
    check: pyramid orange,pink,cyan,purple,green,yellow
groups:
  - say: The blocks are all over the place. Bunch them up in one spot, without stacking them.
    scene: scatter
    goal: { groups: [[white, black, orange, pink, brown]] }
    check: clusters white,black,orange,pink,brown; table white; table black; table orange; table pink; table brown
  - say: Make two separate clusters, one of the green blocks and one of the yellow blocks.
    scene: sorting
    goal: { groups: [[green1, green2], [yellow1, yellow2]] }
    check: clusters green1,green2 yellow1,yellow2
  - say: bring the white, orange and pink blocks together into a group
    scene: scatter
    goal: { groups: [[white, orange, pink]] }
    check: clusters white,orange,pink
sequence:
  - say: Start by putting the egg on the plate. Next the pear goes in the basket, and last of all the onion goes in the basket too.
    scene: pantry
    goal: { then: [{ inside: [egg, plate] }, { inside: [pear, basket] }, { inside: [onion, basket] }] }
    check: in egg plate; in pear,onion basket; before egg pear; before pear onion
  - say: put the ball in the basket, but only after you've put the eraser on the mat
    scene: desk
    goal: { then: [{ inside: [eraser, mat] }, { inside: [ball, basket] }] }
    check: in eraser mat; in ball basket; before eraser ball
  - say: Take the red cube to the box, setting it down in the green zone on the way.
    scene: shapes
    goal: { then: [{ inside: [red_cube, zone] }, { inside: [red_cube, box] }] }
    check: visited red_cube zone; in red_cube box
implied steps:
  - say: Get the green block into the gray box.
    scene: heaps
    goal: { inside: [green, box] }
    check: in green box; free white,purple
  - say: dig out the white block and put it on the black block
    scene: heaps
    goal: { on: [white, black] }
    check: on white black; free purple
  - say: The yellow block has to sit right on the white block, touching it. Move whatever's in the way.
    scene: heaps
    goal: { on: [yellow, white] }
    check: on yellow white; free purple
conditions:
  - say: Put the egg in the basket, unless there's a lemon on the table.
    scene: pantry
    goal: { inside: [egg, basket], unless: { label: lemon } }
    check: in egg basket
  - say: Check the blue bowl. If it's empty, put the yellow block in it; if not, put the yellow block in the box.
    scene: heaps
    goal: { inside: [yellow, box] }
    check: in yellow box
  - say: if there are more than two orange blocks, move the white block to the tray
    scene: census
    goal: { inside: [white, tray] }
    check: in white tray
follow-ups:
  - say: ["Put the pear on the plate.", "And the carrot as well."]
    scene: pantry
    goal: { inside: [[pear, carrot], plate] }
    check: in pear,carrot plate
  - say: ["drop the pink block in the green bowl", "oops, sorry, I meant the white bowl"]
    scene: sorting
    goal: { then: [{ inside: [pink, green_bowl] }, { inside: [pink, white_bowl] }] }
    check: in pink white_bowl
  - say: ["Move the purple blocks to the tray.", "Good. Now put the white block in there with them."]
    scene: census
    goal: { inside: [[purple1, purple2, white], tray] }
    check: in purple1,purple2,white tray
questions:
  - say: Count the cylinders for me.
    scene: shapes
    check: answer ^(there are )?(2|two)\b
  - say: which block is the purple one sitting on?
    scene: heaps
    check: answer ^(?!.*(green|yellow|black|red)).*white block
  - say: Do we have anything in the gray box at the moment?
    scene: heaps
    check: answer ^(there is )?(no|nothing)\b
polite:
  - say: Hi there! When you get a moment, would you be so kind as to put the jam jar in the basket?
    scene: pantry
    goal: { inside: [jar, basket] }
    check: in jar basket
  - say: any chance you could move the tennis ball onto the mat? cheers
    scene: desk
    goal: { inside: [ball, mat] }
    check: in ball mat
  - say: It would be a great help if the brown block were on top of the orange one, if that's not too much trouble.
    scene: scatter
    goal: { on: [brown, orange] }
    check: on brown orange
fragments:
  - say: die in mug
    scene: desk
    goal: { inside: [die, mug] }
    check: in die mug
  - say: "cylinders: box. ball: green zone."
    scene: shapes
    goal: [{ inside: [[red_cylinder, blue_cylinder], box] }, { inside: [yellow_ball, zone] }]
    check: in red_cylinder,blue_cylinder box; in yellow_ball zone
  - say: Black one to the top right corner
    scene: scatter
    goal: { place: [black, top right corner] }
    check: at black top_right
end states:
  - say: When you're finished, the plate should have the egg and the onion on it.
    scene: pantry
    goal: { inside: [[egg, onion], plate] }
    check: in egg,onion plate
  - say: "Goal state: (a) the red block is in the gray box; (b) the black block is in the blue bowl."
    scene: heaps
    goal: [{ inside: [red, box] }, { inside: [black, bowl] }]
    check: in red box; in black bowl
  - say: I want to come back and find the orange block with the white block on top of it.
    scene: scatter
    goal: { on: [white, orange] }
    check: on white orange
typos:
  - say: plcae the carot in the baskte
    scene: pantry
    goal: { inside: [carrot, basket] }
    check: in carrot basket
  - say: mvoe pink blck ontop of teh Brown one
    scene: scatter
    goal: { on: [pink, brown] }
    check: on pink brown
  - say: can u put the purpel blocks in to the bowel pls
    scene: census
    goal: { inside: [[purple1, purple2], bowl] }
    check: in purple1,purple2 bowl
pushing:
  - say: Shove the black block over until it's next to the brown block.
    scene: scatter
    goal: { near: [black, brown] }
    check: near black brown
  - say: push the yellow cube into the green zone
    scene: shapes
    goal: { inside: [yellow_cube, zone] }
    check: in yellow_cube zone
  - say: drag the white block all the way across to the right edge
    scene: scatter
    goal: { place: [white, right edge] }
    check: at white right
absent:
  - say: Put the stapler away in the basket.
    scene: desk
    check: declined
  - say: pick up the yellow cylinder and place it in the brown box
    scene: shapes
    check: declined
  - say: The pink block goes in the pink bowl.
    scene: sorting
    check: declined
beyond the arm:
  - say: Crack the egg onto the plate.
    scene: pantry
    check: declined
  - say: unscrew the lid of the jam jar
    scene: pantry
    check: declined
  - say: Could you open the book to page ten?
    scene: desk
    check: declined
ambiguous:
  - say: Take the cylinder and set it in the green zone.
    scene: shapes
    check: declined
  - say: put some of the orange blocks on the tray, you know how many
    scene: census
    check: declined
  - say: Put the egg where it normally goes.
    scene: pantry
    check: declined
