# Model-labelled: these scenes were written by a language model.
h_breakfast:
  - { id: tray, label: tray, form: container, size: [0.24, 0.20, 0.02], at: [0.46, 0.24] }
  - { id: plate, label: white plate, size: [0.16, 0.16, 0.015], at: [0.58, -0.22] }
  - { id: bin, label: trash bin, form: container, size: [0.16, 0.16, 0.07], at: [0.37, -0.25] }
  - { id: egg, label: boiled egg, at: [0.35, 0.06] }
  - { id: salt, label: salt shaker, size: [0.035, 0.035, 0.07], round: true, at: [0.47, 0.06] }
  - { id: pepper, label: pepper shaker, size: [0.035, 0.035, 0.07], round: true, at: [0.59, 0.06] }
  - { id: jam, label: jam jar, size: [0.045, 0.045, 0.055], round: true, at: [0.58, -0.05] }
  - { id: teabag, label: used tea bag, size: [0.04, 0.03, 0.02], at: [0.35, -0.07] }
  - { id: muffin, label: muffin, size: [0.05, 0.05, 0.04], at: [0.46, -0.06] }
h_groceries:
  - { id: bowl, label: fruit bowl, form: container, size: [0.22, 0.22, 0.05], at: [0.42, 0.23] }
  - { id: basket, label: basket, form: container, size: [0.22, 0.20, 0.05], at: [0.42, -0.24] }
  - { id: board, label: cutting board, size: [0.14, 0.22, 0.015], fixed: true, at: [0.63, 0.0] }
  - { id: red_apple, label: red apple, size: [0.05, 0.05, 0.05], at: [0.32, 0.055] }
  - { id: green_apple, label: green apple, size: [0.05, 0.05, 0.05], at: [0.41, -0.06] }
  - { id: lemon, label: lemon, at: [0.50, 0.055] }
  - { id: onion, label: onion, size: [0.05, 0.05, 0.05], at: [0.32, -0.06] }
  - { id: carrot, label: carrot, size: [0.025, 0.09, 0.025], at: [0.50, -0.055] }
  - { id: garlic, label: garlic bulb, size: [0.04, 0.04, 0.035], at: [0.41, 0.055] }
  - { id: orange, label: orange, size: [0.05, 0.05, 0.05], rests_on: bowl }
h_desk:
  - { id: organizer, label: desk organizer, form: container, size: [0.22, 0.20, 0.035], at: [0.42, 0.24] }
  - { id: bin, label: wastebasket, form: container, size: [0.16, 0.16, 0.07], at: [0.38, -0.26] }
  - { id: notebook, label: notebook, size: [0.14, 0.18, 0.015], at: [0.61, -0.22] }
  - { id: blue_pen, label: blue pen, size: [0.12, 0.014, 0.014], at: [0.36, 0.08] }
  - { id: red_pen, label: red pen, size: [0.12, 0.014, 0.014], at: [0.36, 0.0] }
  - { id: eraser, label: eraser, at: [0.50, 0.06] }
  - { id: stapler, label: stapler, size: [0.09, 0.03, 0.04], at: [0.62, 0.06] }
  - { id: usb, label: usb stick, size: [0.05, 0.02, 0.015], at: [0.50, -0.05] }
  - { id: paper, label: crumpled paper, size: [0.04, 0.04, 0.04], at: [0.36, -0.10] }
  - { id: glue, label: glue stick, size: [0.025, 0.025, 0.07], round: true, at: [0.62, -0.05] }
h_bench:
  - { id: toolbox, label: toolbox, form: container, size: [0.26, 0.22, 0.05], at: [0.46, 0.24] }
  - { id: parts, label: parts tray, form: container, size: [0.16, 0.16, 0.02], at: [0.38, -0.26] }
  - { id: scrap, label: scrap bin, form: container, size: [0.15, 0.15, 0.06], at: [0.58, -0.25] }
  - { id: screwdriver, label: screwdriver, size: [0.13, 0.022, 0.022], at: [0.37, 0.07] }
  - { id: wrench, label: wrench, size: [0.12, 0.025, 0.015], at: [0.37, -0.02] }
  - { id: measure, label: tape measure, size: [0.05, 0.05, 0.03], at: [0.52, 0.06] }
  - { id: bolt, label: bolt, size: [0.05, 0.018, 0.018], at: [0.37, -0.11] }
  - { id: nut, label: hex nut, size: [0.025, 0.025, 0.015], at: [0.52, -0.03] }
  - { id: offcut, label: wood offcut, size: [0.06, 0.035, 0.025], at: [0.52, -0.115] }
  - { id: pencil, label: pencil, size: [0.012, 0.11, 0.012], at: [0.63, 0.0] }
h_tea:
  - { id: blue_mug, label: blue mug, form: container, size: [0.09, 0.09, 0.06], at: [0.40, 0.22] }
  - { id: white_mug, label: white mug, form: container, size: [0.09, 0.09, 0.06], at: [0.40, -0.22] }
  - { id: saucer, label: saucer, form: container, round: true, size: [0.15, 0.15, 0.015], at: [0.58, 0.20] }
  - { id: kettle, label: kettle, fixed: true, size: [0.11, 0.11, 0.13], at: [0.63, -0.25] }
  - { id: green_tea, label: green tea bag, size: [0.035, 0.03, 0.018], at: [0.35, 0.07] }
  - { id: mint_tea, label: mint tea bag, size: [0.035, 0.03, 0.018], at: [0.35, -0.07] }
  - { id: sugar1, label: sugar cube, size: [0.02, 0.02, 0.02], at: [0.45, 0.08] }
  - { id: sugar2, label: sugar cube, size: [0.02, 0.02, 0.02], at: [0.45, 0.0] }
  - { id: sugar3, label: sugar cube, size: [0.02, 0.02, 0.02], at: [0.45, -0.08] }
  - { id: cookie, label: cookie, size: [0.045, 0.045, 0.015], at: [0.57, 0.0] }
h_leftovers:
  - { id: trash, label: trash can, form: container, size: [0.18, 0.18, 0.07], at: [0.38, -0.25] }
  - { id: recycling, label: recycling bin, form: container, size: [0.18, 0.18, 0.07], at: [0.60, -0.22] }
  - { id: plate, label: dinner plate, form: container, round: true, size: [0.21, 0.21, 0.015], at: [0.45, 0.23] }
  - { id: core, label: apple core, size: [0.03, 0.03, 0.045], rests_on: plate, at: [0.41, 0.23] }
  - { id: crust, label: bread crust, size: [0.025, 0.06, 0.02], rests_on: plate, at: [0.49, 0.23] }
  - { id: can, label: empty soda can, size: [0.045, 0.045, 0.08], at: [0.58, 0.05] }
  - { id: bottle, label: empty plastic bottle, size: [0.04, 0.04, 0.09], at: [0.56, -0.05] }
  - { id: napkin, label: dirty napkin, size: [0.045, 0.04, 0.025], at: [0.35, -0.07] }
  - { id: wrapper, label: candy wrapper, size: [0.04, 0.025, 0.015], at: [0.45, -0.02] }
  - { id: keys, label: keys, size: [0.055, 0.03, 0.018], at: [0.34, 0.05] }
h_pockets:
  - { id: dish, label: wooden bowl, form: container, size: [0.18, 0.18, 0.035], at: [0.39, 0.24] }
  - { id: basket, label: basket, form: container, size: [0.22, 0.20, 0.05], at: [0.42, -0.24] }
  - { id: book, label: book, size: [0.13, 0.17, 0.025], at: [0.61, 0.19] }
  - { id: glasses, label: reading glasses, size: [0.035, 0.11, 0.025], rests_on: book }
  - { id: keys, label: car keys, size: [0.055, 0.03, 0.018], at: [0.34, 0.06] }
  - { id: wallet, label: wallet, size: [0.08, 0.05, 0.02], at: [0.46, 0.05] }
  - { id: remote, label: tv remote, size: [0.12, 0.04, 0.02], at: [0.60, -0.04] }
  - { id: earbuds, label: earbuds case, size: [0.05, 0.04, 0.025], at: [0.34, -0.06] }
  - { id: balm, label: lip balm, size: [0.06, 0.018, 0.018], rests_on: basket, at: [0.38, -0.24] }
  - { id: charger, label: phone charger, size: [0.04, 0.04, 0.03], rests_on: basket, at: [0.47, -0.24] }
h_pantry:
  - { id: shelf, label: shelf, fixed: true, size: [0.12, 0.34, 0.05], at: [0.63, 0.0] }
  - { id: box, label: cardboard box, form: container, size: [0.20, 0.18, 0.05], at: [0.40, -0.25] }
  - { id: cumin, label: cumin jar, size: [0.04, 0.04, 0.06], at: [0.35, 0.20] }
  - { id: paprika, label: paprika jar, size: [0.04, 0.04, 0.06], at: [0.47, 0.12] }
  - { id: oregano, label: oregano jar, size: [0.04, 0.04, 0.06], at: [0.35, 0.04] }
  - { id: cinnamon, label: cinnamon jar, size: [0.04, 0.04, 0.06], rests_on: shelf, at: [0.63, 0.11] }
  - { id: tuna1, label: tuna can, size: [0.055, 0.055, 0.03], at: [0.47, -0.03] }
  - { id: tuna2, label: tuna can, size: [0.055, 0.055, 0.03], at: [0.35, -0.08] }
  - { id: sponge, label: sponge, size: [0.07, 0.045, 0.025], at: [0.48, 0.27] }
h_lunch:
  - { id: pink, label: pink lunch box, form: container, size: [0.20, 0.17, 0.045], at: [0.44, 0.25] }
  - { id: blue, label: blue lunch box, form: container, size: [0.20, 0.17, 0.045], at: [0.44, -0.25] }
  - { id: juice1, label: juice box, form: solid, size: [0.04, 0.03, 0.07], at: [0.60, 0.07] }
  - { id: juice2, label: juice box, form: solid, size: [0.04, 0.03, 0.07], at: [0.60, -0.07] }
  - { id: apple, label: apple, size: [0.05, 0.05, 0.05], at: [0.47, 0.10] }
  - { id: cheese, label: cheese, size: [0.04, 0.04, 0.02], at: [0.47, 0.0] }
  - { id: peanuts, label: bag of peanuts, size: [0.06, 0.04, 0.02], at: [0.47, -0.10] }
  - { id: chocolate, label: chocolate bar, size: [0.08, 0.03, 0.015], at: [0.35, 0.06] }
  - { id: sandwich, label: sandwich, size: [0.07, 0.05, 0.03], at: [0.35, -0.06] }
h_kids:
  - { id: toybox, label: toy box, form: container, size: [0.24, 0.22, 0.05], at: [0.44, 0.24] }
  - { id: tin, label: crayon tin, form: container, size: [0.16, 0.15, 0.03], at: [0.39, -0.26] }
  - { id: coaster, label: coaster, size: [0.09, 0.09, 0.008], at: [0.60, -0.24] }
  - { id: cup, label: sippy cup, form: solid, size: [0.05, 0.05, 0.07], at: [0.60, -0.09] }
  - { id: car, label: toy car, size: [0.06, 0.03, 0.025], at: [0.34, 0.06] }
  - { id: dino, label: plastic dinosaur, size: [0.07, 0.03, 0.045], at: [0.47, 0.06] }
  - { id: duck, label: rubber duck, size: [0.05, 0.04, 0.04], at: [0.60, 0.05] }
  - { id: red_crayon, label: red crayon, size: [0.08, 0.012, 0.012], at: [0.34, -0.03] }
  - { id: green_crayon, label: green crayon, size: [0.08, 0.012, 0.012], at: [0.35, -0.115] }
  - { id: pills, label: pill bottle, size: [0.035, 0.035, 0.06], at: [0.48, -0.06] }
