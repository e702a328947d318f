polite:
  - say: Could you please put the blue block into the red bowl for me?
    scene: bowls
    goal: { inside: [blue, red_bowl] }
    check: in blue red_bowl
  - say: I'd like the yellow block on the green one, thanks
    scene: blocks
    goal: { on: [yellow, green] }
    check: on yellow green
  - say: Would you mind tidying the red blocks away into the box?
    scene: alike
    goal: { inside: [[red1, red2, red3], box] }
    check: in red1,red2,red3 box
fragments:
  - say: green block -> red bowl
    scene: bowls
    goal: { inside: [green, red_bowl] }
    check: in green red_bowl
  - say: red on yellow
    scene: blocks
    goal: { on: [red, yellow] }
    check: on red yellow
  - say: purple block, green zone
    scene: zones
    goal: { inside: [purple, green_zone] }
    check: in purple green_zone
end states:
  - say: The blue block should end up underneath the red block.
    scene: blocks
    goal: { on: [red, blue] }
    check: on red blue
  - say: I want the red bowl to contain the green block and the yellow block
    scene: bowls
    goal: { inside: [[green, yellow], red_bowl] }
    check: in green,yellow red_bowl
  - say: "1. The green block is in the top left corner. 2. The red block is on the green block."
    scene: blocks
    goal: [{ place: [green, top left corner] }, { on: [red, green] }]
    check: at green top_left; on red green
  - say: make sure the yellow block is in the green bowl
    scene: stacked
    goal: { inside: [yellow, green_bowl] }
    check: still
typos:
  - say: put teh yelow blok in the gren bowl
    scene: bowls
    goal: { inside: [yellow, green_bowl] }
    check: in yellow green_bowl
  - say: PUT RED BLOCK ON PURPLE BLOCK!!
    scene: blocks
    goal: { on: [red, purple] }
    check: on red purple
  - say: stak the blu and green blcoks
    scene: blocks
    goal: { stack: [[blue, green]] }
    check: pile blue,green
  - say: put blue block red bowl
    scene: bowls
    goal: { inside: [blue, red_bowl] }
    check: in blue red_bowl
pushing:
  - say: push the red block to the yellow block
    scene: blocks
    goal: { near: [red, yellow] }
    check: near red yellow
  - say: slide the green cube to the bottom left corner
    scene: blocks
    goal: { place: [green, bottom left corner] }
    check: at green bottom_left
  - say: sweep the pink and orange blocks into the yellow square
    scene: zones
    goal: { inside: [[pink, orange], yellow_zone] }
    check: in pink,orange yellow_zone
  - say: push the blue block slightly up
    scene: blocks
    goal: { shift: [blue, [0.05, 0]] }
    check: nudged blue top
absent:
  - say: put the purple block in the red bowl
    scene: bowls
    check: declined
  - say: put the red block in the bowl
    scene: blocks
    check: declined
  - say: Put the banana on the tray
    scene: kitchen
    check: declined
  - say: put four red blocks in the box
    scene: alike
    check: declined
  - say: stack the red, green and orange blocks
    scene: matched
    check: declined
beyond the arm:
  - say: cut the apple in half
    scene: kitchen
    check: declined
  - say: pour the soup into the bowl
    scene: kitchen
    check: declined
  - say: throw the red block at the wall
    scene: blocks
    check: declined
  - say: paint the green block blue
    scene: blocks
    check: declined
  - say: tell me a joke
    scene: bowls
    check: declined
ambiguous:
  - say: put the red block in the box
    scene: alike
    check: declined
  - say: put the yellow block in the bowl
    scene: bowls
    check: declined
  - say: put it over there
    scene: blocks
    check: declined
  - say: move the green block
    scene: blocks
    check: declined
  - say: put the big block on the green block
    scene: sizes
    check: declined
