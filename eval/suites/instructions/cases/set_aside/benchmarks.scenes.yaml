# Model-labelled: these scenes were written by a language model.
b_match:
  - { id: red, label: red block, at: [0.36, 0.20] }
  - { id: green, label: green block, at: [0.43, 0.06] }
  - { id: blue, label: blue block, at: [0.35, -0.07] }
  - { id: yellow, label: yellow block, at: [0.42, -0.21] }
  - { id: gbowl, label: green bowl, at: [0.59, 0.21] }
  - { id: bbowl, label: blue bowl, at: [0.59, 0.0] }
  - { id: rbowl, label: red bowl, at: [0.59, -0.21] }
b_cap:
  - { id: pink, label: pink block, at: [0.40, 0.13] }
  - { id: cyan, label: cyan block, at: [0.60, 0.02] }
  - { id: orange, label: orange block, at: [0.36, -0.02] }
  - { id: brown, label: brown block, at: [0.59, -0.17] }
  - { id: purple, label: purple bowl, at: [0.56, 0.18] }
  - { id: gray, label: gray bowl, at: [0.42, -0.18] }
b_blocks:
  - { id: red, label: red block, at: [0.37, 0.22] }
  - { id: orange, label: orange block, at: [0.58, 0.13] }
  - { id: yellow, label: yellow block, at: [0.39, 0.04] }
  - { id: green, label: green block, at: [0.62, -0.05] }
  - { id: blue, label: blue block, at: [0.43, -0.13] }
  - { id: purple, label: purple block, at: [0.55, -0.23] }
b_sizes:
  - { id: Br, label: big red block, size: [0.05, 0.05, 0.05], at: [0.36, 0.22] }
  - { id: sr, label: small red block, size: [0.03, 0.03, 0.03], at: [0.45, -0.08] }
  - { id: Bb, label: big blue block, size: [0.05, 0.05, 0.05], at: [0.35, -0.02] }
  - { id: sb, label: small blue block, size: [0.03, 0.03, 0.03], at: [0.45, 0.12] }
  - { id: By, label: big yellow block, size: [0.05, 0.05, 0.05], at: [0.43, -0.23] }
  - { id: sy, label: small yellow block, size: [0.03, 0.03, 0.03], at: [0.34, 0.10] }
  - { id: rz, label: red zone, size: [0.15, 0.15, 0.001], at: [0.59, -0.21] }
  - { id: bz, label: blue zone, size: [0.15, 0.15, 0.001], at: [0.59, 0.21] }
  - { id: yz, label: yellow zone, size: [0.15, 0.15, 0.001], at: [0.59, 0.0] }
b_copies:
  - { id: r1, label: red block, at: [0.35, 0.25] }
  - { id: r2, label: red block, at: [0.44, 0.03] }
  - { id: r3, label: red block, at: [0.35, -0.17] }
  - { id: b1, label: blue block, at: [0.44, 0.16] }
  - { id: b2, label: blue block, at: [0.34, -0.05] }
  - { id: y1, label: yellow block, at: [0.44, -0.26] }
  - { id: box, label: brown box, form: container, size: [0.17, 0.19, 0.05], at: [0.60, 0.19] }
  - { id: zone, label: green zone, size: [0.16, 0.16, 0.001], at: [0.60, -0.16] }
b_stacked:
  - { id: red, label: red block, at: [0.40, 0.16] }
  - { id: blue, label: blue block, rests_on: red }
  - { id: green, label: green block, at: [0.42, -0.02] }
  - { id: white, label: white block, at: [0.38, -0.19] }
  - { id: pbowl, label: pink bowl, at: [0.59, 0.20] }
  - { id: yellow, label: yellow block, rests_on: pbowl }
  - { id: obowl, label: orange bowl, at: [0.59, -0.01] }
  - { id: zone, label: gray zone, at: [0.58, -0.22] }
b_lang:
  - { id: moon, label: red moon, size: [0.04, 0.035, 0.03], at: [0.39, 0.19] }
  - { id: pent, label: red pentagon, size: [0.04, 0.04, 0.03], at: [0.59, -0.18] }
  - { id: cube, label: blue cube, size: [0.04, 0.04, 0.04], at: [0.57, 0.16] }
  - { id: star, label: green star, size: [0.04, 0.04, 0.03], at: [0.40, -0.03] }
  - { id: heart, label: yellow heart, size: [0.04, 0.04, 0.03], at: [0.38, -0.20] }
  - { id: hex, label: yellow hexagon, size: [0.04, 0.04, 0.03], at: [0.61, 0.0] }
b_kitchen:
  - { id: apple, label: apple, at: [0.35, 0.23] }
  - { id: lemon, label: lemon, at: [0.43, 0.10] }
  - { id: coke, label: coke can, size: [0.045, 0.045, 0.08], at: [0.34, -0.02] }
  - { id: bar, label: energy bar, size: [0.08, 0.03, 0.025], at: [0.44, -0.11] }
  - { id: sponge, label: sponge, at: [0.36, -0.24] }
  - { id: tray, label: tray, form: container, size: [0.17, 0.22, 0.025], at: [0.60, 0.19] }
  - { id: bin, label: trash bin, form: container, size: [0.16, 0.16, 0.07], at: [0.60, -0.20] }
b_rai:
  - { id: c1, label: carrot, size: [0.09, 0.025, 0.025], at: [0.39, -0.10] }
  - { id: c2, label: carrot, size: [0.09, 0.025, 0.025], at: [0.54, -0.24] }
  - { id: tomato, label: tomato, at: [0.40, 0.10] }
  - { id: apple, label: apple, at: [0.36, -0.24] }
  - { id: ycube, label: yellow cube, size: [0.04, 0.04, 0.04], at: [0.37, 0.24] }
  - { id: bcube, label: blue cube, size: [0.04, 0.04, 0.04], at: [0.56, -0.08] }
  - { id: basket, label: basket, form: container, size: [0.17, 0.19, 0.05], at: [0.60, 0.21] }
