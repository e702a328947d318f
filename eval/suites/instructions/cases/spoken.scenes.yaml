# Model-labelled: these scenes were written by a language model, not recorded from people.
s_breakfast:
  - { id: bowl, label: fruit bowl, form: container, round: true, size: [0.2, 0.2, 0.05], at: [0.56, 0.22] }
  - { id: plate, label: white plate, size: [0.16, 0.16, 0.015], at: [0.38, 0.0] }
  - { id: bin, label: trash bin, form: container, size: [0.16, 0.16, 0.08], at: [0.56, -0.24] }
  - { id: apple, label: red apple, size: [0.05, 0.05, 0.05], at: [0.36, 0.18] }
  - { id: orange, label: orange, size: [0.05, 0.05, 0.05], at: [0.36, 0.29] }
  - { id: peel, label: banana peel, size: [0.07, 0.035, 0.02], rests_on: plate }
  - { id: napkin, label: used napkin, size: [0.045, 0.04, 0.03], at: [0.36, -0.17] }
  - { id: salt, label: salt shaker, size: [0.035, 0.035, 0.07], at: [0.54, 0.04] }
  - { id: pepper, label: pepper shaker, size: [0.035, 0.035, 0.07], at: [0.54, -0.07] }
  - { id: egg, label: boiled egg, at: [0.36, -0.28] }
s_cooking:
  - { id: board, label: cutting board, size: [0.16, 0.22, 0.015], at: [0.39, 0.0] }
  - { id: basket, label: wicker basket, form: container, size: [0.19, 0.19, 0.05], at: [0.56, 0.24] }
  - { id: compost, label: compost bin, form: container, size: [0.15, 0.15, 0.07], at: [0.57, -0.25] }
  - { id: onion, label: onion, size: [0.05, 0.05, 0.045], at: [0.35, 0.19] }
  - { id: tomato, label: tomato, size: [0.045, 0.045, 0.04], at: [0.36, 0.3] }
  - { id: lemon, label: lemon, size: [0.055, 0.04, 0.04], at: [0.56, 0.06] }
  - { id: garlic, label: garlic bulb, size: [0.04, 0.04, 0.035], at: [0.56, -0.06] }
  - { id: shell, label: eggshell, size: [0.04, 0.035, 0.025], rests_on: board }
  - { id: sponge, label: yellow sponge, size: [0.07, 0.04, 0.025], at: [0.36, -0.19] }
  - { id: peeler, label: vegetable peeler, size: [0.1, 0.025, 0.02], at: [0.37, -0.29] }
s_tea:
  - { id: tray, label: serving tray, form: container, size: [0.2, 0.24, 0.02], at: [0.56, 0.2] }
  - { id: bluecup, label: blue cup, form: container, round: true, size: [0.055, 0.055, 0.06], at: [0.36, 0.12] }
  - { id: whitecup, label: white cup, form: container, round: true, size: [0.055, 0.055, 0.06], at: [0.36, -0.12] }
  - { id: honey, label: honey jar, size: [0.045, 0.045, 0.06], at: [0.5, -0.01] }
  - { id: milk, label: small milk carton, size: [0.045, 0.045, 0.08], at: [0.62, -0.05] }
  - { id: coaster, label: cork coaster, size: [0.09, 0.09, 0.006], at: [0.37, -0.26] }
  - { id: spoon, label: teaspoon, size: [0.1, 0.022, 0.015], at: [0.36, 0.26] }
  - { id: cookie, label: chocolate cookie, size: [0.045, 0.045, 0.018], at: [0.37, 0.0] }
  - { id: plate, label: small plate, size: [0.13, 0.13, 0.012], at: [0.56, -0.22] }
s_playroom:
  - { id: toybox, label: toy box, form: container, size: [0.22, 0.24, 0.07], at: [0.56, 0.21] }
  - { id: red, label: red block, at: [0.35, 0.05] }
  - { id: blue, label: blue block, at: [0.35, -0.07] }
  - { id: yellow, label: yellow block, at: [0.47, -0.02] }
  - { id: car, label: toy car, size: [0.07, 0.035, 0.03], at: [0.36, -0.2] }
  - { id: dino, label: green toy dinosaur, size: [0.07, 0.03, 0.05], at: [0.49, -0.16] }
  - { id: duck, label: rubber duck, size: [0.05, 0.04, 0.04], at: [0.35, 0.22] }
  - { id: teddy, label: teddy bear, size: [0.05, 0.045, 0.07], at: [0.6, -0.06] }
  - { id: sippy, label: sippy cup, form: solid, size: [0.05, 0.05, 0.08], at: [0.55, -0.28] }
s_bricks:
  - { id: redbin, label: red bin, form: container, size: [0.16, 0.16, 0.05], at: [0.58, 0.22] }
  - { id: bluebin, label: blue bin, form: container, size: [0.16, 0.16, 0.05], at: [0.58, -0.22] }
  - { id: r1, label: red block, at: [0.35, -0.24] }
  - { id: r2, label: red block, at: [0.46, 0.06] }
  - { id: b1, label: blue block, at: [0.35, 0.24] }
  - { id: b2, label: blue block, at: [0.46, -0.06] }
  - { id: big, label: big green block, size: [0.055, 0.055, 0.055], at: [0.34, 0.1] }
  - { id: small, label: small yellow block, size: [0.03, 0.03, 0.03], at: [0.34, -0.1] }
s_garage:
  - { id: toolbox, label: toolbox, form: container, size: [0.22, 0.24, 0.05], at: [0.57, 0.21] }
  - { id: parts, label: parts tray, form: container, size: [0.14, 0.14, 0.02], at: [0.56, -0.04] }
  - { id: bin, label: trash can, form: container, size: [0.14, 0.14, 0.08], at: [0.57, -0.26] }
  - { id: driver, label: screwdriver, size: [0.13, 0.025, 0.025], at: [0.35, 0.29] }
  - { id: wrench, label: wrench, size: [0.12, 0.025, 0.015], at: [0.35, 0.2] }
  - { id: pliers, label: pliers, size: [0.12, 0.04, 0.018], at: [0.35, 0.1] }
  - { id: measure, label: tape measure, size: [0.055, 0.05, 0.03], at: [0.36, -0.01] }
  - { id: bolt, label: bolt, size: [0.05, 0.018, 0.018], at: [0.36, -0.11] }
  - { id: nut, label: hex nut, size: [0.025, 0.025, 0.015], at: [0.36, -0.19] }
  - { id: rag, label: oily rag, size: [0.06, 0.045, 0.025], at: [0.37, -0.29] }
s_lab:
  - { id: ice, label: ice bucket, form: container, size: [0.17, 0.17, 0.06], at: [0.57, 0.23] }
  - { id: tray, label: steel tray, form: container, size: [0.17, 0.17, 0.02], at: [0.56, 0.0] }
  - { id: waste, label: waste bin, form: container, size: [0.15, 0.15, 0.08], at: [0.57, -0.24] }
  - { id: va, label: sample vial A, size: [0.028, 0.028, 0.055], at: [0.38, 0.28] }
  - { id: vb, label: sample vial B, size: [0.028, 0.028, 0.055], at: [0.38, 0.18] }
  - { id: vc, label: sample vial C, size: [0.028, 0.028, 0.055], at: [0.38, 0.08] }
  - { id: buffer, label: buffer bottle, size: [0.045, 0.045, 0.08], rests_on: tray }
  - { id: glove, label: used glove, size: [0.06, 0.045, 0.025], at: [0.37, -0.04] }
  - { id: marker, label: black marker, size: [0.11, 0.02, 0.02], at: [0.37, -0.16] }
  - { id: timer, label: timer, size: [0.05, 0.05, 0.025], at: [0.37, -0.27] }
s_desk:
  - { id: organizer, label: desk organizer, form: container, size: [0.19, 0.2, 0.035], at: [0.57, 0.23] }
  - { id: notebook, label: notebook, size: [0.15, 0.12, 0.015], at: [0.56, 0.0] }
  - { id: bin, label: wastebasket, form: container, size: [0.15, 0.15, 0.08], at: [0.57, -0.24] }
  - { id: bluepen, label: blue pen, size: [0.12, 0.015, 0.015], at: [0.36, 0.28] }
  - { id: redpen, label: red pen, size: [0.12, 0.015, 0.015], at: [0.36, 0.19] }
  - { id: eraser, label: eraser, at: [0.36, 0.08] }
  - { id: keys, label: car keys, size: [0.06, 0.03, 0.018], rests_on: notebook }
  - { id: wrapper, label: candy wrapper, size: [0.045, 0.03, 0.018], at: [0.36, -0.04] }
  - { id: paper, label: crumpled paper, size: [0.045, 0.045, 0.04], at: [0.36, -0.15] }
  - { id: glasses, label: reading glasses, size: [0.11, 0.04, 0.03], at: [0.37, -0.27] }
s_groceries:
  - { id: crate, label: grocery box, form: container, size: [0.19, 0.24, 0.035], at: [0.41, 0.21] }
  - { id: shelf, label: pantry shelf, fixed: true, size: [0.12, 0.3, 0.06], at: [0.63, 0.0] }
  - { id: bowl, label: fruit bowl, form: container, round: true, size: [0.19, 0.19, 0.045], at: [0.41, -0.24] }
  - { id: tuna, label: tuna can, size: [0.05, 0.05, 0.03], at: [0.41, 0.15], rests_on: crate }
  - { id: pear, label: pear, size: [0.045, 0.045, 0.055], at: [0.41, 0.27], rests_on: crate }
  - { id: jam, label: jam jar, size: [0.045, 0.045, 0.06], at: [0.47, 0.01] }
  - { id: green, label: green apple, size: [0.05, 0.05, 0.05], at: [0.34, 0.01] }
  - { id: soap, label: bar of soap, size: [0.06, 0.04, 0.025], at: [0.44, -0.08] }
  - { id: redapple, label: red apple, size: [0.05, 0.05, 0.05], rests_on: bowl }
s_lunch:
  - { id: lunchbox, label: lunch box, form: container, size: [0.18, 0.22, 0.045], at: [0.56, 0.21] }
  - { id: recycling, label: recycling bin, form: container, size: [0.17, 0.17, 0.08], at: [0.57, -0.23] }
  - { id: sandwich, label: sandwich, size: [0.075, 0.05, 0.03], at: [0.36, 0.28] }
  - { id: juice, label: juice box, form: solid, size: [0.045, 0.035, 0.075], at: [0.36, 0.16] }
  - { id: clementine, label: clementine, size: [0.045, 0.045, 0.04], at: [0.36, 0.05] }
  - { id: peanut, label: peanut bar, size: [0.08, 0.028, 0.018], at: [0.36, -0.06] }
  - { id: choc, label: chocolate bar, size: [0.08, 0.03, 0.015], at: [0.36, -0.16] }
  - { id: can, label: empty soda can, size: [0.045, 0.045, 0.07], at: [0.37, -0.28] }
  - { id: bottle, label: empty plastic bottle, size: [0.04, 0.04, 0.08], at: [0.54, -0.02] }
