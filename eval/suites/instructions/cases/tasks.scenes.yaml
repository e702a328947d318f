# Model-labelled: these scenes were written by a language model and have not been simulated.
tasks_bowls:
  - { id: red_bowl, label: red bowl, at: [0.60, 0.22], size: [0.16, 0.16, 0.05] }
  - { id: green_bowl, label: green bowl, at: [0.60, 0.0], size: [0.16, 0.16, 0.05] }
  - { id: blue_bowl, label: blue bowl, at: [0.60, -0.22], size: [0.16, 0.16, 0.05] }
  - { id: blue, label: blue block, at: [0.42, 0.24] }
  - { id: yellow, label: yellow block, at: [0.36, 0.08] }
  - { id: red, label: red block, at: [0.43, -0.08] }
  - { id: green, label: green block, at: [0.36, -0.24] }

tasks_plain:
  - { id: red, label: red block, at: [0.38, 0.24] }
  - { id: orange, label: orange block, at: [0.61, 0.15] }
  - { id: yellow, label: yellow block, at: [0.35, 0.05] }
  - { id: green, label: green block, at: [0.62, -0.04] }
  - { id: blue, label: blue block, at: [0.38, -0.14] }
  - { id: purple, label: purple block, at: [0.56, -0.21] }

tasks_sizes:
  - { id: red_zone, label: red zone, at: [0.60, 0.22], size: [0.16, 0.16, 0.002] }
  - { id: blue_zone, label: blue zone, at: [0.60, 0.0], size: [0.16, 0.16, 0.002] }
  - { id: green_zone, label: green zone, at: [0.60, -0.22], size: [0.16, 0.16, 0.002] }
  - { id: big_blue, label: big blue block, at: [0.42, 0.25], size: [0.05, 0.05, 0.05] }
  - { id: small_green, label: small green block, at: [0.34, 0.15], size: [0.03, 0.03, 0.03] }
  - { id: big_green, label: big green block, at: [0.43, 0.05], size: [0.05, 0.05, 0.05] }
  - { id: small_red, label: small red block, at: [0.34, -0.05], size: [0.03, 0.03, 0.03] }
  - { id: big_red, label: big red block, at: [0.43, -0.15], size: [0.05, 0.05, 0.05] }
  - { id: small_blue, label: small blue block, at: [0.35, -0.26], size: [0.03, 0.03, 0.03] }

tasks_counts:
  - { id: box, label: brown box, at: [0.58, 0.21], size: [0.20, 0.20, 0.05], form: container }
  - { id: zone, label: grey zone, at: [0.58, -0.21], size: [0.20, 0.20, 0.002] }
  - { id: r1, label: red block, at: [0.36, 0.27] }
  - { id: r2, label: red block, at: [0.42, -0.04] }
  - { id: r3, label: red block, at: [0.34, -0.19] }
  - { id: b1, label: blue block, at: [0.40, 0.17] }
  - { id: b2, label: blue block, at: [0.63, -0.03] }
  - { id: y1, label: yellow block, at: [0.33, 0.07] }
  - { id: y2, label: yellow block, at: [0.41, -0.29] }
  - { id: g1, label: green block, at: [0.52, 0.04] }

tasks_stacked:
  - { id: pink_bowl, label: pink bowl, at: [0.60, 0.21], size: [0.16, 0.16, 0.04] }
  - { id: grey_bowl, label: grey bowl, at: [0.60, -0.01], size: [0.16, 0.16, 0.04] }
  - { id: zone, label: black zone, at: [0.60, -0.23], size: [0.16, 0.16, 0.002] }
  - { id: red, label: red block, at: [0.40, 0.22] }
  - { id: blue, label: blue block, rests_on: red }
  - { id: green, label: green block, at: [0.40, 0.0] }
  - { id: yellow, label: yellow block, rests_on: green }
  - { id: white, label: white block, at: [0.38, -0.20] }
  - { id: purple, label: purple block, rests_on: pink_bowl }

tasks_snacks:
  - { id: tray, label: tray, at: [0.58, 0.19], size: [0.20, 0.26, 0.02] }
  - { id: bin, label: trash bin, at: [0.58, -0.21], size: [0.20, 0.20, 0.08], form: container }
  - { id: coke, label: coke can, at: [0.40, 0.27], size: [0.045, 0.045, 0.07] }
  - { id: sprite, label: sprite can, at: [0.34, 0.15], size: [0.045, 0.045, 0.07] }
  - { id: water, label: water bottle, at: [0.41, 0.05], size: [0.04, 0.04, 0.09] }
  - { id: apple, label: apple, at: [0.33, -0.04], size: [0.05, 0.05, 0.05] }
  - { id: pear, label: pear, at: [0.41, -0.11], size: [0.045, 0.045, 0.055] }
  - { id: bar, label: energy bar, at: [0.34, -0.20], size: [0.08, 0.03, 0.025] }
  - { id: sponge, label: sponge, at: [0.40, -0.29], size: [0.06, 0.04, 0.03] }

tasks_shapes:
  - { id: red_moon, label: red moon, at: [0.62, 0.22], size: [0.04, 0.04, 0.03] }
  - { id: blue_cube, label: blue cube, at: [0.62, 0.0], size: [0.04, 0.04, 0.04] }
  - { id: yellow_star, label: yellow star, at: [0.61, -0.22], size: [0.04, 0.04, 0.03] }
  - { id: green_star, label: green star, at: [0.49, 0.14], size: [0.04, 0.04, 0.03] }
  - { id: red_pent, label: red pentagon, at: [0.48, -0.14], size: [0.04, 0.04, 0.03] }
  - { id: blue_moon, label: blue moon, at: [0.36, 0.21], size: [0.04, 0.04, 0.03] }
  - { id: green_cube, label: green cube, at: [0.36, -0.02], size: [0.04, 0.04, 0.04] }
  - { id: yellow_pent, label: yellow pentagon, at: [0.36, -0.24], size: [0.04, 0.04, 0.03] }

tasks_textures:
  - { id: pan, label: black pan, at: [0.59, 0.22], size: [0.17, 0.17, 0.03], form: container }
  - { id: dot_bowl, label: polka dot bowl, at: [0.59, 0.0], size: [0.17, 0.17, 0.05], form: container }
  - { id: stripe_bowl, label: striped bowl, at: [0.59, -0.22], size: [0.17, 0.17, 0.05], form: container }
  - { id: wood, label: wooden block, at: [0.40, 0.25], size: [0.055, 0.055, 0.055] }
  - { id: stripe, label: striped block, at: [0.36, 0.10], size: [0.042, 0.042, 0.042] }
  - { id: dot, label: polka dot block, at: [0.42, -0.03], size: [0.03, 0.03, 0.03] }
  - { id: heart, label: striped heart, at: [0.35, -0.14], size: [0.04, 0.04, 0.03] }
  - { id: letter, label: polka dot letter R, at: [0.41, -0.26], size: [0.05, 0.035, 0.03] }

tasks_produce:
  - { id: box, label: blue box, at: [0.59, 0.21], size: [0.20, 0.20, 0.05], form: container }
  - { id: basket, label: basket, at: [0.59, -0.21], size: [0.20, 0.22, 0.05], form: container }
  - { id: carrot1, label: carrot, at: [0.38, 0.27], size: [0.09, 0.025, 0.025] }
  - { id: carrot2, label: carrot, at: [0.39, -0.26], size: [0.09, 0.025, 0.025] }
  - { id: tomato1, label: tomato, at: [0.40, 0.16], size: [0.045, 0.045, 0.04] }
  - { id: tomato2, label: tomato, at: [0.35, -0.14], size: [0.045, 0.045, 0.04] }
  - { id: corn, label: corn cob, at: [0.36, 0.06], size: [0.08, 0.03, 0.03] }
  - { id: yellow, label: yellow cube, at: [0.58, 0.04], size: [0.04, 0.04, 0.04] }
  - { id: red, label: red cube, at: [0.45, -0.05], size: [0.04, 0.04, 0.04] }

tasks_line:
  - { id: yellow_bowl, label: yellow bowl, at: [0.60, 0.17], size: [0.17, 0.17, 0.05] }
  - { id: grey_bowl, label: grey bowl, at: [0.60, -0.17], size: [0.17, 0.17, 0.05] }
  - { id: dark, label: dark blue block, at: [0.37, 0.27] }
  - { id: pink, label: pink block, at: [0.44, 0.16] }
  - { id: light, label: light blue block, at: [0.37, 0.05] }
  - { id: brown, label: brown block, at: [0.37, -0.06] }
  - { id: white, label: white block, at: [0.44, -0.17] }
  - { id: orange, label: orange block, at: [0.36, -0.28] }

tasks_build:
  - { id: zone, label: green zone, at: [0.55, 0.0], size: [0.20, 0.20, 0.002] }
  - { id: k1, label: black block, at: [0.36, 0.25] }
  - { id: k2, label: black block, at: [0.60, 0.24] }
  - { id: k3, label: black block, at: [0.36, -0.08] }
  - { id: w1, label: white block, at: [0.36, 0.09] }
  - { id: w2, label: white block, at: [0.60, -0.24] }
  - { id: red, label: red block, at: [0.38, -0.25] }

tasks_breakfast:
  - { id: white_plate, label: white plate, at: [0.59, 0.20], size: [0.18, 0.18, 0.015] }
  - { id: blue_plate, label: blue plate, at: [0.59, -0.20], size: [0.18, 0.18, 0.015] }
  - { id: red_cup, label: red cup, at: [0.40, 0.22], size: [0.05, 0.05, 0.06] }
  - { id: green_cup, label: green cup, at: [0.40, -0.22], size: [0.05, 0.05, 0.06] }
  - { id: lemon, label: lemon, at: [0.36, 0.08], size: [0.055, 0.04, 0.04] }
  - { id: sponge, label: sponge, at: [0.38, -0.07], size: [0.06, 0.04, 0.03] }
  - { id: jar, label: jam jar, at: [0.58, 0.0], size: [0.045, 0.045, 0.06] }
