# Model-labelled: these scenes were written by a language model and checked by hand only.
talk_breakfast:
  - { id: bowl, label: fruit bowl, form: container, round: true, size: [0.18, 0.18, 0.05], at: [0.56, 0.245] }
  - { id: tray, label: tray, form: container, size: [0.18, 0.22, 0.02], at: [0.58, 0.0] }
  - { id: bin, label: bin, form: container, size: [0.16, 0.16, 0.07], at: [0.56, -0.24] }
  - { id: apple, label: apple, size: [0.045, 0.045, 0.045], at: [0.36, 0.27] }
  - { id: orange, label: orange, size: [0.045, 0.045, 0.045], at: [0.36, 0.16] }
  - { id: teabag, label: used tea bag, form: solid, size: [0.04, 0.03, 0.02], at: [0.35, 0.05] }
  - { id: napkin, label: crumpled napkin, size: [0.04, 0.04, 0.03], at: [0.35, -0.05] }
  - { id: egg, label: egg, at: [0.36, -0.16] }
  - { id: salt, label: salt shaker, round: true, size: [0.035, 0.035, 0.06], at: [0.36, -0.27] }

talk_desk:
  - { id: box, label: blue box, form: container, size: [0.18, 0.17, 0.04], at: [0.57, 0.24] }
  - { id: tray, label: tray, form: container, size: [0.20, 0.22, 0.02], at: [0.58, 0.0] }
  - { id: bin, label: wastebasket, form: container, size: [0.16, 0.16, 0.07], at: [0.56, -0.24] }
  - { id: pen, label: pen, size: [0.12, 0.015, 0.015], at: [0.37, 0.28] }
  - { id: marker, label: marker, size: [0.11, 0.02, 0.02], at: [0.37, 0.19] }
  - { id: eraser, label: eraser, size: [0.045, 0.025, 0.018], at: [0.36, 0.10] }
  - { id: stapler, label: stapler, size: [0.09, 0.03, 0.04], at: [0.37, 0.0] }
  - { id: usb, label: USB stick, size: [0.05, 0.02, 0.015], at: [0.36, -0.09] }
  - { id: paper, label: crumpled paper, size: [0.04, 0.04, 0.035], at: [0.36, -0.18] }
  - { id: glue, label: glue stick, round: true, size: [0.025, 0.025, 0.055], at: [0.36, -0.28] }

talk_workshop:
  - { id: tray, label: parts tray, form: container, size: [0.17, 0.16, 0.02], at: [0.57, 0.245] }
  - { id: toolbox, label: toolbox, form: container, size: [0.20, 0.24, 0.04], at: [0.58, 0.0] }
  - { id: scrap, label: scrap bin, form: container, size: [0.16, 0.16, 0.06], at: [0.56, -0.245] }
  - { id: screwdriver, label: screwdriver, size: [0.13, 0.022, 0.022], at: [0.365, 0.28] }
  - { id: wrench, label: wrench, size: [0.12, 0.025, 0.015], at: [0.365, 0.19] }
  - { id: pliers, label: pliers, size: [0.12, 0.04, 0.018], at: [0.365, 0.09] }
  - { id: measure, label: tape measure, size: [0.05, 0.045, 0.03], at: [0.36, -0.01] }
  - { id: bolt, label: shiny bolt, size: [0.05, 0.018, 0.018], at: [0.36, -0.10] }
  - { id: rusty, label: rusty bolt, size: [0.05, 0.018, 0.018], at: [0.36, -0.19] }
  - { id: offcut, label: wood offcut, size: [0.06, 0.03, 0.025], at: [0.36, -0.28] }

talk_lab:
  - { id: ice, label: ice bucket, form: container, size: [0.17, 0.17, 0.05], at: [0.56, 0.245] }
  - { id: tray, label: sample tray, form: container, size: [0.18, 0.22, 0.02], at: [0.58, 0.0] }
  - { id: waste, label: waste bin, form: container, size: [0.16, 0.16, 0.07], at: [0.56, -0.24] }
  - { id: red, label: red vial, round: true, size: [0.03, 0.03, 0.045], at: [0.58, 0.05], rests_on: tray }
  - { id: blue, label: blue vial, round: true, size: [0.03, 0.03, 0.045], at: [0.58, -0.05], rests_on: tray }
  - { id: green, label: green vial, round: true, size: [0.03, 0.03, 0.045], at: [0.37, 0.25] }
  - { id: cracked, label: cracked vial, round: true, size: [0.03, 0.03, 0.045], at: [0.37, 0.14] }
  - { id: glove, label: used glove, size: [0.055, 0.04, 0.025], at: [0.36, -0.12] }
  - { id: timer, label: timer, size: [0.05, 0.045, 0.025], at: [0.36, -0.26] }

talk_toys:
  - { id: toybox, label: toy box, form: container, size: [0.20, 0.24, 0.05], at: [0.58, 0.20] }
  - { id: bowl, label: white bowl, form: container, round: true, size: [0.17, 0.17, 0.05], at: [0.57, -0.23] }
  - { id: red, label: red block, at: [0.36, 0.25] }
  - { id: blue, label: blue block, at: [0.36, 0.12] }
  - { id: yellow, label: yellow block, at: [0.36, -0.01] }
  - { id: green, label: green block, rests_on: yellow }
  - { id: car, label: toy car, size: [0.06, 0.03, 0.025], at: [0.36, -0.14] }
  - { id: duck, label: rubber duck, size: [0.045, 0.04, 0.04], at: [0.36, -0.27] }

talk_lounge:
  - { id: basket, label: basket, form: container, size: [0.20, 0.22, 0.04], at: [0.57, 0.22] }
  - { id: book, label: book, size: [0.18, 0.14, 0.025], at: [0.58, -0.01] }
  - { id: bin, label: bin, form: container, size: [0.16, 0.16, 0.07], at: [0.56, -0.24] }
  - { id: glasses, label: glasses case, form: solid, size: [0.10, 0.04, 0.03], rests_on: book }
  - { id: remote, label: remote, size: [0.12, 0.04, 0.02], at: [0.36, 0.26] }
  - { id: keys, label: keys, size: [0.05, 0.03, 0.018], at: [0.36, 0.14] }
  - { id: wrapper, label: candy wrapper, size: [0.04, 0.03, 0.02], at: [0.35, 0.03] }
  - { id: tissue, label: used tissue, size: [0.04, 0.035, 0.025], at: [0.35, -0.08] }
  - { id: candle, label: candle, round: true, size: [0.045, 0.045, 0.05], at: [0.37, -0.21] }

talk_bathroom:
  - { id: bag, label: wash bag, form: container, size: [0.20, 0.22, 0.04], at: [0.57, 0.22] }
  - { id: shelf, label: shelf, fixed: true, size: [0.16, 0.18, 0.05], at: [0.58, -0.025] }
  - { id: bin, label: bin, form: container, size: [0.16, 0.16, 0.07], at: [0.56, -0.25] }
  - { id: brush, label: toothbrush, size: [0.13, 0.018, 0.018], at: [0.36, 0.28] }
  - { id: paste, label: toothpaste, size: [0.11, 0.03, 0.025], at: [0.36, 0.18] }
  - { id: razor, label: razor, size: [0.10, 0.03, 0.018], at: [0.36, 0.08] }
  - { id: soap, label: soap, size: [0.06, 0.04, 0.025], at: [0.36, -0.03] }
  - { id: empty, label: empty shampoo bottle, size: [0.035, 0.035, 0.07], at: [0.36, -0.14] }
  - { id: full, label: full shampoo bottle, size: [0.035, 0.035, 0.07], at: [0.36, -0.26] }

talk_cooking:
  - { id: bowl, label: salad bowl, form: container, round: true, size: [0.19, 0.19, 0.05], at: [0.56, 0.245] }
  - { id: board, label: cutting board, fixed: true, size: [0.19, 0.22, 0.015], at: [0.58, -0.005] }
  - { id: compost, label: compost bin, form: container, size: [0.16, 0.16, 0.07], at: [0.56, -0.245] }
  - { id: onion, label: onion, size: [0.045, 0.045, 0.045], at: [0.58, 0.05], rests_on: board }
  - { id: peel, label: potato peel, shape: block, size: [0.04, 0.03, 0.02], at: [0.58, -0.06], rests_on: board }
  - { id: carrot, label: carrot, size: [0.10, 0.025, 0.025], at: [0.36, 0.27] }
  - { id: tomato, label: ripe tomato, size: [0.045, 0.045, 0.04], at: [0.36, 0.16] }
  - { id: mouldy, label: mouldy tomato, size: [0.045, 0.045, 0.04], at: [0.36, 0.05] }
  - { id: knife, label: knife, size: [0.13, 0.02, 0.016], at: [0.36, -0.14] }
  - { id: sponge, label: sponge, size: [0.06, 0.04, 0.025], at: [0.36, -0.27] }

talk_electronics:
  - { id: redbox, label: red box, form: container, size: [0.17, 0.17, 0.035], at: [0.56, 0.24] }
  - { id: tray, label: tray, form: container, size: [0.18, 0.22, 0.02], at: [0.58, 0.0] }
  - { id: greybox, label: grey box, form: container, size: [0.17, 0.17, 0.035], at: [0.56, -0.24] }
  - { id: motor, label: motor, size: [0.04, 0.03, 0.03], at: [0.56, 0.24], rests_on: redbox }
  - { id: relay, label: relay, size: [0.03, 0.025, 0.025], at: [0.58, 0.05], rests_on: tray }
  - { id: fuse, label: fuse, size: [0.035, 0.018, 0.018], at: [0.58, -0.05], rests_on: tray }
  - { id: bat1, label: battery, size: [0.05, 0.018, 0.018], at: [0.36, 0.25] }
  - { id: bat2, label: battery, size: [0.05, 0.018, 0.018], at: [0.36, 0.11] }
  - { id: bat3, label: battery, size: [0.05, 0.018, 0.018], at: [0.36, -0.03] }
  - { id: torch, label: flashlight, size: [0.10, 0.028, 0.028], at: [0.36, -0.24] }

talk_lunch:
  - { id: lunchbox, label: lunchbox, form: container, size: [0.20, 0.24, 0.04], at: [0.57, 0.19] }
  - { id: plate, label: plate, round: true, size: [0.20, 0.20, 0.02], at: [0.57, -0.18] }
  - { id: sandwich, label: sandwich, size: [0.06, 0.05, 0.03], at: [0.57, -0.18], rests_on: plate }
  - { id: choc, label: chocolate bar, size: [0.07, 0.03, 0.018], at: [0.57, 0.19], rests_on: lunchbox }
  - { id: apple, label: apple, size: [0.045, 0.045, 0.045], at: [0.36, 0.26] }
  - { id: cheese, label: cheese cube, size: [0.03, 0.03, 0.03], at: [0.36, 0.13] }
  - { id: nuts, label: packet of peanuts, size: [0.055, 0.04, 0.02], at: [0.36, 0.0] }
  - { id: juice, label: juice carton, form: solid, size: [0.04, 0.035, 0.07], at: [0.36, -0.13] }
  - { id: cookie, label: cookie, round: true, size: [0.045, 0.045, 0.018], at: [0.36, -0.26] }

talk_coffee:
  - { id: tray, label: tray, form: container, size: [0.20, 0.26, 0.02], at: [0.58, 0.18] }
  - { id: mat, label: green mat, form: zone, size: [0.14, 0.14, 0.002], at: [0.57, -0.20] }
  - { id: white, label: white cup, form: container, round: true, size: [0.055, 0.055, 0.055], at: [0.37, 0.24] }
  - { id: black, label: black cup, form: container, round: true, size: [0.055, 0.055, 0.055], at: [0.37, -0.25] }
  - { id: spoon, label: spoon, size: [0.11, 0.025, 0.015], at: [0.36, 0.11] }
  - { id: sugar, label: sugar jar, form: solid, round: true, size: [0.045, 0.045, 0.055], at: [0.37, -0.02] }
  - { id: milk, label: milk carton, form: solid, size: [0.04, 0.04, 0.075], at: [0.37, -0.13] }
