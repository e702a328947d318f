- name: salsa-shopping
  kind: common knowledge
  objects:
    - { id: o1, label: onion, at: [0.36, 0.24] }
    - { id: o2, label: pear, at: [0.37, 0.09] }
    - { id: o3, label: tomato, at: [0.35, -0.22] }
    - { id: o4, label: egg, at: [0.38, -0.06] }
    - { id: o5, label: sponge, at: [0.56, 0.20] }
    - { id: o6, label: basket, at: [0.57, -0.10] }
  say: I'm making salsa later. Whatever here would normally go in it, drop in the basket for me.
  check: in o1,o3 o6

- name: vegan-guest
  kind: common knowledge
  objects:
    - { id: o1, label: tray, at: [0.54, 0.14] }
    - { id: o2, label: egg, rests_on: o1 }
    - { id: o3, label: tomato, rests_on: o1 }
    - { id: o4, label: pear, at: [0.36, -0.08] }
    - { id: o5, label: bowl, at: [0.55, -0.19] }
  say: That tray is for Priya and I just remembered she's vegan. Move what she can't have over to the bowl.
  check: in o2 o5

- name: pencil-mistake
  kind: common knowledge
  objects:
    - { id: o1, label: sponge, at: [0.56, -0.24] }
    - { id: o2, label: spool, at: [0.40, 0.23] }
    - { id: o3, label: eraser, at: [0.60, 0.20] }
    - { id: o4, label: die, at: [0.61, 0.00] }
    - { id: o5, label: green book, at: [0.40, -0.04] }
  say: made a mistake in pencil, ugh. can you leave the thing I'll need on top of the book
  check: in o3 o5

- name: traffic-light-tower
  kind: stacking
  objects:
    - { id: o1, label: red block, at: [0.38, 0.18] }
    - { id: o2, label: blue block, at: [0.40, -0.02] }
    - { id: o3, label: green block, at: [0.54, -0.14] }
    - { id: o4, label: yellow block, at: [0.56, 0.10] }
    - { id: o5, label: white block, at: [0.38, -0.24] }
  say: My son wants a tower that looks like a traffic light. Could you build him one?
  check: tower o3 o4 o1

- name: french-flag
  kind: another language
  objects:
    - { id: o1, label: white block, at: [0.38, 0.20] }
    - { id: o2, label: red block, at: [0.56, 0.10] }
    - { id: o3, label: green block, at: [0.62, -0.26] }
    - { id: o4, label: blue block, at: [0.42, -0.16] }
  say: Aligne trois cubes de gauche à droite pour faire le drapeau français, s'il te plaît.
  check: row o4,o1,o2 across; rightwards o4 o1 o2

- name: spanish-except
  kind: another language
  objects:
    - { id: o1, label: green apple, at: [0.36, 0.25] }
    - { id: o2, label: red apple, at: [0.36, 0.10] }
    - { id: o3, label: pear, at: [0.37, -0.08] }
    - { id: o4, label: orange, at: [0.36, -0.24] }
    - { id: o5, label: can, at: [0.58, -0.24] }
    - { id: o6, label: big basket, at: [0.56, 0.07] }
  say: Mete toda la fruta en la cesta, menos la manzana verde, que me la voy a comer ahora.
  check: in o2,o3,o4 o6

- name: german-behind
  kind: another language
  objects:
    - { id: o1, label: bottle, at: [0.46, 0.08] }
    - { id: o2, label: can, at: [0.38, -0.20] }
    - { id: o3, label: jar, at: [0.58, -0.18] }
    - { id: o4, label: lemon, at: [0.37, 0.26] }
  say: Stell mal bitte die Dose hinter die Flasche, und die Zitrone davor – also vor die Flasche.
  check: side o2 top o1; side o4 bottom o1

- name: japanese-egg
  kind: another language
  objects:
    - { id: o1, label: white plate, at: [0.55, 0.19] }
    - { id: o2, label: blue plate, at: [0.55, -0.17] }
    - { id: o3, label: egg, rests_on: o2 }
    - { id: o4, label: tomato, at: [0.35, 0.10] }
    - { id: o5, label: onion, at: [0.35, -0.10] }
  say: 卵を白いお皿に移して、空いたお皿にトマトを置いてください。
  check: in o3 o1; in o4 o2

- name: thumb-typing
  kind: typos
  objects:
    - { id: o1, label: yellow block, at: [0.36, 0.20] }
    - { id: o2, label: yellow ball, at: [0.37, 0.02] }
    - { id: o3, label: purple ball, at: [0.36, -0.18] }
    - { id: o4, label: bin, at: [0.57, 0.17] }
    - { id: o5, label: box, at: [0.57, -0.15] }
  say: pt teh yelow bal in th bxo adn the purpel 1 in teh bni thx
  check: in o2 o5; in o3 o4

- name: dictated-homophones
  kind: typos
  objects:
    - { id: o1, label: pear, at: [0.37, -0.22] }
    - { id: o2, label: red block, at: [0.36, 0.22] }
    - { id: o3, label: blue block, at: [0.36, 0.08] }
    - { id: o4, label: bowl, at: [0.57, 0.18] }
    - { id: o5, label: jar, at: [0.54, -0.08] }
  say: put the pair in the bowl comma then the read block to the write of the jar full stop
  check: in o1 o4; side o2 right o5

- name: self-correction
  kind: roundabout
  objects:
    - { id: o1, label: red can, at: [0.36, 0.18] }
    - { id: o2, label: silver can, at: [0.37, -0.02] }
    - { id: o3, label: bottle, at: [0.36, -0.22] }
    - { id: o4, label: tray, at: [0.57, 0.17] }
    - { id: o5, label: bin, at: [0.57, -0.17] }
  say: Throw the red can in the, no hang on, that's the full one. The other can. In the bin. And mine can go on the tray, the full one I mean.
  check: in o2 o5; in o1 o4

- name: cannot-see-cover
  kind: roundabout
  objects:
    - { id: o1, label: blue book, at: [0.50, 0.15] }
    - { id: o2, label: jar, rests_on: o1 }
    - { id: o3, label: red book, at: [0.50, -0.17] }
    - { id: o4, label: puck, rests_on: o3 }
  say: I was hoping to read the blue one tonight, but somebody seems to have mistaken it for a coaster. Would you be a dear?
  check: out o2 o1

- name: grandma-rambling
  kind: roundabout
  objects:
    - { id: o1, label: white spool, at: [0.36, 0.22] }
    - { id: o2, label: navy spool, at: [0.50, 0.25] }
    - { id: o3, label: pink spool, at: [0.37, 0.04] }
    - { id: o4, label: black spool, at: [0.38, -0.20] }
    - { id: o5, label: basket, at: [0.57, -0.04] }
  say: Now, I finished the pink dress on Tuesday and the black trousers went back to Harold yesterday, so I'm done with those two threads. The wedding veil and the sailor suit I've not even started. Pop the ones I'm done with in my basket, love.
  check: in o3,o4 o5

- name: top-up-to-three
  kind: counts
  objects:
    - { id: o1, label: big bowl, at: [0.55, 0.13] }
    - { id: o2, label: egg, rests_on: o1 }
    - { id: o3, label: egg, at: [0.35, 0.20] }
    - { id: o4, label: egg, at: [0.35, 0.02] }
    - { id: o5, label: egg, at: [0.38, -0.16] }
    - { id: o6, label: egg, at: [0.53, -0.22] }
    - { id: o7, label: lemon, at: [0.64, -0.12] }
  say: The recipe needs three eggs altogether. Make the bowl right.
  check: count 3 o2,o3,o4,o5,o6 o1

- name: half-the-dice
  kind: counts
  objects:
    - { id: o1, label: die, at: [0.35, 0.25] }
    - { id: o2, label: die, at: [0.36, 0.11] }
    - { id: o3, label: die, at: [0.35, -0.04] }
    - { id: o4, label: die, at: [0.37, -0.20] }
    - { id: o5, label: die, at: [0.50, -0.26] }
    - { id: o6, label: die, at: [0.61, -0.17] }
    - { id: o7, label: tray, at: [0.56, 0.12] }
  say: Half of the dice go on the tray. Don't care which.
  check: count 3 o1,o2,o3,o4,o5,o6 o7

- name: fair-shares
  kind: counts
  objects:
    - { id: o1, label: plate, at: [0.57, 0.19] }
    - { id: o2, label: plate, at: [0.57, -0.19] }
    - { id: o3, label: apple, at: [0.36, 0.24] }
    - { id: o4, label: apple, at: [0.36, 0.09] }
    - { id: o5, label: orange, at: [0.36, -0.08] }
    - { id: o6, label: orange, at: [0.36, -0.24] }
  say: Share all the fruit between the two plates. The twins will fight unless they get exactly the same.
  check: apart_in o3,o4 o1,o2; apart_in o5,o6 o1,o2

- name: leave-just-one
  kind: counts
  objects:
    - { id: o1, label: big tray, at: [0.52, 0.16] }
    - { id: o2, label: tomato, rests_on: o1 }
    - { id: o3, label: tomato, rests_on: o1 }
    - { id: o4, label: tomato, rests_on: o1 }
    - { id: o5, label: box, at: [0.52, -0.18] }
  say: Leave me one tomato on the tray and box up the rest.
  check: count 1 o2,o3,o4 o1; count 2 o2,o3,o4 o5

- name: neither-nor
  kind: exceptions
  objects:
    - { id: o1, label: red ball, at: [0.35, 0.25] }
    - { id: o2, label: blue ball, at: [0.36, 0.10] }
    - { id: o3, label: red block, at: [0.35, -0.06] }
    - { id: o4, label: green block, at: [0.36, -0.22] }
    - { id: o5, label: yellow sponge, at: [0.51, -0.25] }
    - { id: o6, label: red can, at: [0.63, -0.18] }
    - { id: o7, label: bin, at: [0.56, 0.10] }
  say: Anything that is neither red nor a ball belongs in the bin.
  check: in o4,o5 o7

- name: exception-to-exception
  kind: exceptions
  objects:
    - { id: o1, label: small blue block, at: [0.35, 0.24] }
    - { id: o2, label: big blue block, at: [0.37, 0.08] }
    - { id: o3, label: orange block, at: [0.36, -0.08] }
    - { id: o4, label: blue block, at: [0.37, -0.24] }
    - { id: o5, label: orange, at: [0.58, 0.24] }
    - { id: o6, label: white block, at: [0.52, 0.11] }
    - { id: o7, label: box, at: [0.57, -0.13] }
  say: Pack up the blocks, but leave the blue ones out. Well, the tiniest blue one can go in too.
  check: in o1,o3,o6 o7

- name: mismatched-colours
  kind: sorting
  objects:
    - { id: o1, label: red bowl, at: [0.56, 0.18] }
    - { id: o2, label: green bowl, at: [0.56, -0.18] }
    - { id: o3, label: green block, rests_on: o1 }
    - { id: o4, label: red block, rests_on: o2 }
    - { id: o5, label: red ball, at: [0.36, -0.16] }
    - { id: o6, label: yellow block, at: [0.36, 0.12] }
  say: Somebody mixed these up. Everything should be in the bowl of its own colour; if it hasn't got one, let it be.
  check: in o4,o5 o1; in o3 o2

- name: food-from-toys
  kind: sorting
  objects:
    - { id: o1, label: lemon, at: [0.38, 0.22] }
    - { id: o2, label: die, at: [0.55, 0.20] }
    - { id: o3, label: ball, at: [0.39, -0.20] }
    - { id: o4, label: onion, at: [0.58, -0.20] }
    - { id: o5, label: pear, at: [0.60, 0.02] }
    - { id: o6, label: block, at: [0.42, 0.00] }
  say: Make two little groups on the table, well apart, things you eat and things you play with.
  check: clusters o1,o4,o5 o2,o3,o6

- name: follow-the-example
  kind: sorting
  objects:
    - { id: o1, label: white box, at: [0.57, 0.17] }
    - { id: o2, label: white box, at: [0.57, -0.17] }
    - { id: o3, label: red ball, rests_on: o1 }
    - { id: o4, label: green block, rests_on: o2 }
    - { id: o5, label: blue block, at: [0.36, 0.22] }
    - { id: o6, label: yellow ball, at: [0.36, -0.20] }
    - { id: o7, label: white ball, at: [0.36, 0.01] }
  say: I started sorting and then the phone rang. Finish it off the way I was going.
  check: in o6,o7 o1; in o5 o2

- name: nearest-and-farthest
  kind: by place
  objects:
    - { id: o1, label: can, at: [0.48, 0.02] }
    - { id: o2, label: can, at: [0.64, -0.03] }
    - { id: o3, label: can, at: [0.33, 0.00] }
    - { id: o4, label: bin, at: [0.50, -0.22] }
    - { id: o5, label: tray, at: [0.50, 0.22] }
  say: The can closest to me is empty, bin it. The one furthest away goes on the tray.
  check: in o3 o4; in o2 o5

- name: second-from-right
  kind: by place
  objects:
    - { id: o1, label: jar, at: [0.37, 0.00] }
    - { id: o2, label: jar, at: [0.37, -0.26] }
    - { id: o3, label: jar, at: [0.37, 0.26] }
    - { id: o4, label: jar, at: [0.37, 0.13] }
    - { id: o5, label: jar, at: [0.37, -0.13] }
    - { id: o6, label: basket, at: [0.58, 0.05] }
  say: Second jar from the right, into the basket.
  check: in o5 o6

- name: chained-reference
  kind: by place
  objects:
    - { id: o1, label: apple, at: [0.37, 0.24] }
    - { id: o2, label: bottle, at: [0.37, 0.12] }
    - { id: o3, label: apple, at: [0.37, -0.12] }
    - { id: o4, label: sponge, at: [0.37, -0.24] }
    - { id: o5, label: bowl, at: [0.58, -0.18] }
    - { id: o6, label: bowl, at: [0.58, 0.18] }
    - { id: o7, label: lemon, rests_on: o5 }
  say: The apple beside the sponge should go in whichever bowl has nothing in it.
  check: in o3 o6

- name: middle-size
  kind: by size
  objects:
    - { id: o1, label: big grey block, at: [0.38, 0.00] }
    - { id: o2, label: grey block, at: [0.38, -0.20] }
    - { id: o3, label: small grey block, at: [0.38, 0.20] }
    - { id: o4, label: yellow zone, at: [0.58, 0.10] }
  say: Goldilocks time. Not too big, not too small. That one goes on the yellow mark.
  check: in o2 o4

- name: tallest-to-shortest
  kind: by size
  objects:
    - { id: o1, label: white candle, size: [0.04, 0.04, 0.07], at: [0.38, 0.20] }
    - { id: o2, label: red candle, size: [0.04, 0.04, 0.03], at: [0.57, 0.12] }
    - { id: o3, label: blue candle, size: [0.04, 0.04, 0.10], at: [0.42, -0.20] }
    - { id: o4, label: green candle, size: [0.04, 0.04, 0.05], at: [0.58, -0.08] }
  say: Line the candles up across the table so they get shorter as you go to the right.
  check: row o1,o2,o3,o4 across; rightwards o3 o1 o4 o2

- name: reverse-tower
  kind: stacking
  objects:
    - { id: o1, label: green block, at: [0.46, 0.04] }
    - { id: o2, label: white block, rests_on: o1 }
    - { id: o3, label: purple block, rests_on: o2 }
    - { id: o4, label: ball, at: [0.60, -0.24] }
  say: Rebuild the tower with the colours in the opposite order. Anywhere is fine.
  check: tower o3 o2 o1

- name: dig-out-bottom
  kind: something in the way
  objects:
    - { id: o1, label: yellow block, at: [0.42, 0.14] }
    - { id: o2, label: red block, rests_on: o1 }
    - { id: o3, label: blue block, rests_on: o2 }
    - { id: o4, label: bowl, at: [0.55, -0.18] }
  say: I want the yellow block in the bowl, on its own, and the other two left stacked with blue still on red.
  check: in o1 o4; on o3 o2; out o2,o3 o4

- name: occupied-cup
  kind: something in the way
  objects:
    - { id: o1, label: mug, at: [0.52, 0.10] }
    - { id: o2, label: small ball, rests_on: o1 }
    - { id: o3, label: die, at: [0.38, -0.14] }
    - { id: o4, label: lemon, at: [0.58, -0.20] }
  say: The mug's meant for the die, not for what's in it now. Fix that please.
  check: in o3 o1; out o2 o1

- name: alternating-tower
  kind: stacking
  objects:
    - { id: o1, label: black block, at: [0.38, 0.20] }
    - { id: o2, label: black block, at: [0.54, 0.16] }
    - { id: o3, label: white block, at: [0.40, -0.04] }
    - { id: o4, label: white block, at: [0.55, -0.18] }
    - { id: o5, label: orange, at: [0.36, -0.25] }
  say: Stack all four blocks in zebra stripes, ending with a black one on top.
  check: tower o3,o4 o1,o2 o3,o4 o1,o2

- name: pyramid-gold-cap
  kind: building
  objects:
    - { id: o1, label: brown block, at: [0.38, 0.18] }
    - { id: o2, label: yellow block, at: [0.52, 0.02] }
    - { id: o3, label: brown block, at: [0.40, -0.18] }
    - { id: o4, label: bottle, at: [0.62, 0.26] }
  say: We're doing Egypt at school!! Make a pyramid and the yellow one has to be the tip
  check: pyramid o1,o2,o3; table o1; table o3

- name: plank-bridge
  kind: building
  objects:
    - { id: o1, label: red block, at: [0.50, 0.05] }
    - { id: o2, label: red block, at: [0.50, -0.04] }
    - { id: o3, label: wooden plank, size: [0.04, 0.15, 0.015], at: [0.36, 0.20] }
    - { id: o4, label: ball, at: [0.37, -0.23] }
  say: I've put up the two pillars. You finish the bridge.
  check: across o3 o1,o2

- name: campfire
  kind: arrangement
  objects:
    - { id: o1, label: red candle, size: [0.04, 0.04, 0.06], at: [0.49, 0.00] }
    - { id: o2, label: grey block, at: [0.35, 0.25] }
    - { id: o3, label: grey block, at: [0.62, 0.24] }
    - { id: o4, label: grey block, at: [0.35, -0.24] }
    - { id: o5, label: grey block, at: [0.62, -0.22] }
    - { id: o6, label: apple, at: [0.48, 0.29] }
  say: Pretend the candle is a campfire and the blocks are cold campers. Sit them round it.
  check: around o2,o3,o4,o5 o1

- name: pentagon
  kind: arrangement
  objects:
    - { id: o1, label: puck, at: [0.35, 0.24] }
    - { id: o2, label: puck, at: [0.36, 0.08] }
    - { id: o3, label: puck, at: [0.35, -0.10] }
    - { id: o4, label: puck, at: [0.50, -0.24] }
    - { id: o5, label: puck, at: [0.60, 0.15] }
  say: Position the pucks at the vertices of a regular pentagon.
  check: ring o1,o2,o3,o4,o5

- name: corner-weights
  kind: arrangement
  objects:
    - { id: o1, label: can, at: [0.42, 0.12] }
    - { id: o2, label: can, at: [0.55, 0.10] }
    - { id: o3, label: jar, at: [0.43, -0.08] }
    - { id: o4, label: jar, at: [0.56, -0.10] }
    - { id: o5, label: lemon, at: [0.48, 0.25] }
  say: It's windy out here. Weigh down each corner of the table with a can or a jar, and the lemon can sit dead centre.
  check: corners o1,o2,o3,o4; at o5 centre

- name: alphabetical-row
  kind: order
  objects:
    - { id: o1, label: tomato, at: [0.38, 0.22] }
    - { id: o2, label: egg, at: [0.57, -0.20] }
    - { id: o3, label: pear, at: [0.58, 0.12] }
    - { id: o4, label: apple, at: [0.37, -0.12] }
    - { id: o5, label: lemon, at: [0.46, 0.03] }
  say: Put these in a row in alphabetical order, the way you'd read it.
  check: row o1,o2,o3,o4,o5 across; rightwards o4 o2 o5 o3 o1

- name: queue-away-from-me
  kind: arrangement
  objects:
    - { id: o1, label: green bottle, at: [0.40, 0.22] }
    - { id: o2, label: brown bottle, at: [0.44, -0.03] }
    - { id: o3, label: white bottle, at: [0.56, -0.22] }
    - { id: o4, label: sponge, at: [0.63, 0.27] }
  say: bottles in single file pls, one behind the other going straight away from me
  check: row o1,o2,o3 along

- name: slanting-line
  kind: arrangement
  objects:
    - { id: o1, label: red die, at: [0.36, 0.20] }
    - { id: o2, label: white die, at: [0.36, -0.02] }
    - { id: o3, label: black die, at: [0.38, -0.22] }
    - { id: o4, label: green die, at: [0.58, 0.02] }
  say: Lay the dice out in a straight line, but on the slant, the way a bishop moves in chess.
  check: row o1,o2,o3,o4 diagonal

- name: inches-left
  kind: distance
  objects:
    - { id: o1, label: jar, at: [0.45, -0.10] }
    - { id: o2, label: can, at: [0.60, 0.14] }
    - { id: o3, label: eraser, at: [0.35, 0.24] }
  say: Scoot the jar six inches to the left.
  check: shifted o1 0 0.152

- name: two-axis-offset
  kind: distance
  objects:
    - { id: o1, label: blue puck, at: [0.58, 0.14] }
    - { id: o2, label: black puck, at: [0.58, -0.14] }
    - { id: o3, label: spool, at: [0.36, -0.22] }
  say: "Left-hand puck: 120 mm toward the operator, 80 mm right. Other parts stay put."
  check: shifted o1 -0.12 -0.08

- name: keep-them-apart
  kind: distance
  objects:
    - { id: o1, label: onion, at: [0.48, 0.12] }
    - { id: o2, label: apple, at: [0.48, 0.02] }
    - { id: o3, label: bottle, at: [0.63, 0.26] }
  say: Apples take on the smell of onions, I read. Leave the onion where it is and have the apple 25 cm from it.
  check: spaced o2 o1 0.25

- name: about-to-fall
  kind: distance
  objects:
    - { id: o1, label: egg, at: [0.46, -0.31] }
    - { id: o2, label: egg, at: [0.56, 0.04] }
    - { id: o3, label: bottle, at: [0.38, 0.20] }
  say: One of those eggs is making me nervous, right on the edge like that. Bring it in just a few centimetres.
  check: nudged o1 left

- name: referee-between
  kind: relative place
  objects:
    - { id: o1, label: red bottle, at: [0.40, 0.20] }
    - { id: o2, label: blue bottle, at: [0.58, -0.12] }
    - { id: o3, label: black puck, at: [0.36, -0.22] }
    - { id: o4, label: white ball, at: [0.62, 0.24] }
  say: The bottles are the goalposts. Put the thing you play ice hockey with right on the goal line.
  check: between o3 o1,o2

- name: trade-places
  kind: relative place
  objects:
    - { id: o1, label: salt shaker, size: [0.04, 0.04, 0.07], at: [0.42, 0.18] }
    - { id: o2, label: pepper shaker, size: [0.04, 0.04, 0.07], at: [0.56, -0.16] }
    - { id: o3, label: jar, at: [0.48, 0.00] }
    - { id: o4, label: lemon, at: [0.36, -0.22] }
  say: Salt's where the pepper should be and vice versa.
  check: swapped o1 o2

- name: rinse-then-serve
  kind: order
  objects:
    - { id: o1, label: tomato, at: [0.36, 0.02] }
    - { id: o2, label: blue bowl, at: [0.56, 0.19] }
    - { id: o3, label: white plate, at: [0.56, -0.17] }
    - { id: o4, label: sponge, at: [0.36, 0.22] }
  say: The tomato goes on the plate, but not before it's been set down in the bowl for a rinse.
  check: visited o1 o2; in o1 o3

- name: pack-in-order
  kind: order
  objects:
    - { id: o1, label: egg, at: [0.36, 0.20] }
    - { id: o2, label: pear, at: [0.36, 0.01] }
    - { id: o3, label: can, at: [0.37, -0.19] }
    - { id: o4, label: basket, at: [0.57, 0.03] }
  say: Pack all three in the basket. The most breakable goes last, and before you touch the fruit do the tin.
  check: in o1,o2,o3 o4; before o3 o2; before o2 o1

- name: undo-and-other
  kind: follow-up
  objects:
    - { id: o1, label: green apple, at: [0.37, 0.18] }
    - { id: o2, label: red apple, at: [0.37, -0.16] }
    - { id: o3, label: green ball, at: [0.56, 0.24] }
    - { id: o4, label: bowl, at: [0.57, -0.03] }
  say:
    - Green apple in the bowl, please.
    - Oh sorry, wrong one. Put it back exactly where it was and do the other.
  check: in o2 o4; visited o1 o4; point o1 0.37 0.18

- name: remembered-owners
  kind: follow-up
  objects:
    - { id: o1, label: red plate, at: [0.57, 0.18] }
    - { id: o2, label: blue plate, at: [0.57, -0.18] }
    - { id: o3, label: pear, at: [0.36, -0.20] }
    - { id: o4, label: orange, at: [0.36, 0.20] }
    - { id: o5, label: apple, at: [0.36, 0.00] }
  say:
    - Just so you know, the left plate is Omar's and the other is Lena's. Don't do anything yet.
    - Give Lena the citrus and Omar the pear.
    - They want to trade fruit.
  check: in o4 o1; in o3 o2

- name: same-on-other-side
  kind: follow-up
  objects:
    - { id: o1, label: red block, at: [0.36, 0.16] }
    - { id: o2, label: blue block, at: [0.36, -0.04] }
    - { id: o3, label: can, at: [0.50, 0.04] }
    - { id: o4, label: green block, at: [0.38, -0.22] }
  say:
    - Move the red block to the far left corner.
    - Now blue, diagonally opposite.
    - And the last one on top of the first one you moved.
  check: at o1 top_left; at o2 bottom_right; on o4 o1

- name: ask-count-outside
  kind: question
  objects:
    - { id: o1, label: basket, at: [0.56, 0.14] }
    - { id: o2, label: apple, rests_on: o1 }
    - { id: o3, label: pear, at: [0.36, 0.22] }
    - { id: o4, label: lemon, at: [0.36, 0.04] }
    - { id: o5, label: orange ball, at: [0.37, -0.14] }
    - { id: o6, label: apple, at: [0.52, -0.22] }
    - { id: o7, label: egg, at: [0.64, -0.12] }
  say: How many pieces of fruit still aren't in the basket?
  check: answer \b(3|three)\b

- name: ask-under-the-top
  kind: question
  objects:
    - { id: o1, label: green block, at: [0.48, 0.12] }
    - { id: o2, label: purple block, rests_on: o1 }
    - { id: o3, label: white block, rests_on: o2 }
    - { id: o4, label: red block, at: [0.44, -0.16] }
    - { id: o5, label: yellow block, rests_on: o4 }
  say: If I took one block off the taller tower, what colour would be on top of it then?
  check: answer purple

- name: ask-distance
  kind: question
  objects:
    - { id: o1, label: bottle, at: [0.38, 0.20] }
    - { id: o2, label: jar, at: [0.62, -0.12] }
    - { id: o3, label: can, at: [0.38, -0.10] }
  say: How far is it from the bottle to the jar, centre to centre, to the nearest centimetre?
  check: answer \b(40(\.0)?|forty|0\.40?)\s*(cm|centimet|m\b|met)

- name: ask-in-italian
  kind: question
  objects:
    - { id: o1, label: red bowl, at: [0.54, 0.18] }
    - { id: o2, label: white bowl, at: [0.54, -0.18] }
    - { id: o3, label: onion, rests_on: o2 }
    - { id: o4, label: lemon, rests_on: o1 }
    - { id: o5, label: egg, at: [0.35, -0.10] }
  say: Non ho gli occhiali... cosa c'è nella ciotola a destra?
  check: answer cipoll|onion

- name: ask-what-is-missing
  kind: question
  objects:
    - { id: o1, label: egg, at: [0.37, 0.20] }
    - { id: o2, label: onion, at: [0.55, 0.16] }
    - { id: o3, label: yellow sponge, at: [0.40, -0.04] }
    - { id: o4, label: tomato, at: [0.57, -0.15] }
    - { id: o5, label: jar, at: [0.37, -0.24] }
  say: My list said onion, egg, lemon, tomato. Which one did I forget to buy? Just name it.
  check: answer lemon

- name: absent-keys
  kind: nothing should move
  objects:
    - { id: o1, label: green ball, at: [0.37, 0.20] }
    - { id: o2, label: red block, at: [0.37, 0.00] }
    - { id: o3, label: blue block, at: [0.37, -0.20] }
    - { id: o4, label: box, at: [0.57, 0.02] }
  say: Put my car keys in the box so I don't lose them again.
  check: still

- name: cannot-pour
  kind: nothing should move
  objects:
    - { id: o1, label: bottle, at: [0.42, 0.14] }
    - { id: o2, label: cup, at: [0.44, -0.08] }
    - { id: o3, label: lemon, at: [0.58, 0.05] }
  say: I'm parched. Get some of the water out of that bottle and into the cup, would you?
  check: still

- name: cannot-flip
  kind: nothing should move
  objects:
    - { id: o1, label: white die, at: [0.44, 0.10] }
    - { id: o2, label: red puck, at: [0.55, -0.12] }
    - { id: o3, label: cup, at: [0.37, -0.22] }
  say: Have the die show the face that's against the table right now.
  check: still

- name: already-so
  kind: nothing should move
  objects:
    - { id: o1, label: bowl, at: [0.54, 0.16] }
    - { id: o2, label: apple, rests_on: o1 }
    - { id: o3, label: red block, at: [0.42, -0.12] }
    - { id: o4, label: blue block, rests_on: o3 }
    - { id: o5, label: orange ball, at: [0.60, -0.20] }
  say: Before I get back, make sure all the fruit is in the bowl and that red is underneath blue.
  check: still

- name: condition-not-met
  kind: nothing should move
  objects:
    - { id: o1, label: can, at: [0.36, 0.22] }
    - { id: o2, label: can, at: [0.37, 0.04] }
    - { id: o3, label: bottle, at: [0.36, -0.14] }
    - { id: o4, label: bottle, at: [0.50, -0.25] }
    - { id: o5, label: bin, at: [0.57, 0.08] }
  say: If there are more cans than bottles, chuck the cans in the bin. Otherwise don't bother.
  check: still
