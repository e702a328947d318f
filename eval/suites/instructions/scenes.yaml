# The scenes of the suite `instructions`, each as the `objects` of a scene file.
blocks:
  - { id: red, label: red block, at: [0.41, 0.22] }
  - { id: blue, label: blue block, at: [0.60, 0.16] }
  - { id: green, label: green block, at: [0.34, -0.09] }
  - { id: yellow, label: yellow block, at: [0.58, -0.07] }
  - { id: purple, label: purple block, at: [0.45, -0.21] }
bowls:
  - { id: red, label: red block, at: [0.37, -0.20] }
  - { id: green, label: green block, at: [0.36, 0.19] }
  - { id: blue, label: blue block, at: [0.39, 0.06] }
  - { id: yellow, label: yellow block, at: [0.35, -0.07] }
  - { id: red_bowl, label: red bowl, at: [0.57, 0.21] }
  - { id: green_bowl, label: green bowl, at: [0.57, 0] }
  - { id: blue_bowl, label: blue bowl, at: [0.57, -0.21] }
matched:
  - { id: red, label: red block, at: [0.43, -0.22] }
  - { id: green, label: green block, at: [0.42, 0.21] }
  - { id: blue, label: blue block, at: [0.44, 0.03] }
  - { id: red_bowl, label: red bowl, at: [0.62, 0.15], size: [0.13, 0.13, 0.045] }
  - { id: green_bowl, label: green bowl, at: [0.62, 0], size: [0.13, 0.13, 0.045] }
  - { id: blue_bowl, label: blue bowl, at: [0.62, -0.15], size: [0.13, 0.13, 0.045] }
pair:
  - { id: red, label: red block, at: [0.56, 0.24] }
  - { id: blue, label: blue block, at: [0.36, -0.06] }
  - { id: yellow, label: yellow block, at: [0.66, -0.07] }
  - { id: green_bowl, label: green bowl, at: [0.47, 0.08], size: [0.12, 0.12, 0.045] }
  - { id: blue_bowl, label: blue bowl, at: [0.58, -0.20], size: [0.12, 0.12, 0.045] }
alike:
  - { id: red1, label: red block, at: [0.40, 0.19] }
  - { id: red2, label: red block, at: [0.41, -0.05] }
  - { id: red3, label: red block, at: [0.40, -0.26] }
  - { id: blue1, label: blue block, at: [0.44, 0.29] }
  - { id: blue2, label: blue block, at: [0.44, -0.15] }
  - { id: green, label: green block, at: [0.42, 0.07] }
  - { id: box, label: gray box, at: [0.61, 0.12] }
  - { id: bowl, label: brown bowl, at: [0.61, -0.14] }
sizes:
  - { id: big_red, label: big red block, at: [0.37, -0.20] }
  - { id: small_red, label: small red block, at: [0.42, -0.08] }
  - { id: big_blue, label: big blue block, at: [0.38, 0.22] }
  - { id: small_blue, label: small blue block, at: [0.35, 0.09] }
  - { id: green, label: green block, at: [0.48, 0.02] }
  - { id: red_zone, label: red zone, at: [0.60, 0.17], size: [0.18, 0.18, 0.001] }
  - { id: blue_zone, label: blue zone, at: [0.60, -0.17], size: [0.18, 0.18, 0.001] }
graded:
  - { id: middle, label: red block, at: [0.40, 0.20], size: [0.043, 0.043, 0.043] }
  - { id: small, label: green block, at: [0.56, -0.15], size: [0.03, 0.03, 0.03] }
  - { id: big, label: blue block, at: [0.52, 0.05], size: [0.056, 0.056, 0.056] }
zones:
  - { id: orange, label: orange block, at: [0.35, 0.25] }
  - { id: pink, label: pink block, at: [0.44, 0.15] }
  - { id: cyan, label: cyan block, at: [0.34, 0.05] }
  - { id: purple, label: purple block, at: [0.44, -0.05] }
  - { id: green, label: green block, at: [0.35, -0.15] }
  - { id: yellow, label: yellow block, at: [0.43, -0.26] }
  - { id: green_zone, label: green zone, at: [0.60, 0.17], size: [0.18, 0.18, 0.001] }
  - { id: yellow_zone, label: yellow zone, at: [0.60, -0.17], size: [0.18, 0.18, 0.001] }
stacked:
  - { id: red, label: red block, at: [0.38, 0.14] }
  - { id: blue, label: blue block, rests_on: red }
  - { id: orange, label: orange block, at: [0.37, -0.12] }
  - { id: yellow, label: yellow block, rests_on: green_bowl, at: [0.59, 0.18] }
  - { id: green_bowl, label: green bowl, at: [0.58, 0.16] }
  - { id: white_bowl, label: white bowl, at: [0.58, -0.16] }
planks:
  - { id: red, label: red block, at: [0.45, 0.04] }
  - { id: blue, label: blue block, at: [0.45, -0.04] }
  - { id: long, label: long yellow block, at: [0.58, 0.18], size: [0.03, 0.12, 0.02] }
kitchen:
  - { id: apple, label: apple, at: [0.37, 0.24], size: [0.055, 0.055, 0.055] }
  - { id: lemon, label: lemon, at: [0.42, 0.12], size: [0.045, 0.045, 0.045] }
  - { id: can, label: soup can, at: [0.36, 0], size: [0.05, 0.05, 0.07] }
  - { id: sponge, label: sponge, at: [0.42, -0.12], size: [0.06, 0.04, 0.03] }
  - { id: block, label: wooden block, at: [0.36, -0.24] }
  - { id: tray, label: tray, at: [0.60, 0.15] }
  - { id: bowl, label: bowl, at: [0.60, -0.15] }
desk:
  - { id: eraser, label: pink eraser, at: [0.36, 0.25] }
  - { id: die, label: white die, at: [0.43, 0.13] }
  - { id: book, label: book, at: [0.36, -0.01], yaw: 0 }
  - { id: ball, label: tennis ball, at: [0.44, -0.14] }
  - { id: bottle, label: glue bottle, at: [0.35, -0.25] }
  - { id: mug, label: blue mug, at: [0.57, -0.01] }
  - { id: basket, label: basket, at: [0.60, 0.21], yaw: 0 }
  - { id: mat, label: black mat, at: [0.60, -0.20], yaw: 0 }
pantry:
  - { id: pear, label: pear, at: [0.36, 0.26] }
  - { id: carrot, label: carrot, at: [0.43, 0.15], size: [0.07, 0.03, 0.03], shape: block }
  - { id: onion, label: onion, at: [0.35, 0.04] }
  - { id: egg, label: egg, at: [0.43, -0.07] }
  - { id: jar, label: jam jar, at: [0.35, -0.18] }
  - { id: bottle, label: water bottle, at: [0.43, -0.28] }
  - { id: plate, label: plate, at: [0.60, 0.16] }
  - { id: basket, label: basket, at: [0.60, -0.16], yaw: 0 }
scatter:
  - { id: white, label: white block, at: [0.58, 0.23] }
  - { id: black, label: black block, at: [0.40, 0.12] }
  - { id: orange, label: orange block, at: [0.64, -0.04] }
  - { id: pink, label: pink block, at: [0.34, -0.11] }
  - { id: brown, label: brown block, at: [0.50, -0.22] }
sorting:
  - { id: yellow1, label: yellow block, at: [0.35, 0.26] }
  - { id: green1, label: green block, at: [0.42, 0.15] }
  - { id: yellow2, label: yellow block, at: [0.35, 0.04] }
  - { id: pink, label: pink block, at: [0.42, -0.08] }
  - { id: green2, label: green block, at: [0.35, -0.20] }
  - { id: green_bowl, label: green bowl, at: [0.58, 0.21] }
  - { id: white_bowl, label: white bowl, at: [0.58, 0] }
  - { id: yellow_bowl, label: yellow bowl, at: [0.58, -0.21] }
shapes:
  - { id: red_cylinder, label: red cylinder, at: [0.35, 0.25] }
  - { id: blue_cube, label: blue cube, at: [0.43, 0.15] }
  - { id: yellow_ball, label: yellow ball, at: [0.35, 0.04] }
  - { id: red_cube, label: red cube, at: [0.43, -0.06] }
  - { id: blue_cylinder, label: blue cylinder, at: [0.35, -0.16] }
  - { id: yellow_cube, label: yellow cube, at: [0.43, -0.27] }
  - { id: box, label: brown box, at: [0.60, 0.16], yaw: 0 }
  - { id: zone, label: green zone, at: [0.60, -0.16], yaw: 0, size: [0.18, 0.18, 0.001] }
census:
  - { id: orange1, label: orange block, at: [0.35, 0.27] }
  - { id: purple1, label: purple block, at: [0.43, 0.18] }
  - { id: orange2, label: orange block, at: [0.35, 0.09] }
  - { id: white, label: white block, at: [0.43, 0] }
  - { id: orange3, label: orange block, at: [0.35, -0.09] }
  - { id: purple2, label: purple block, at: [0.43, -0.18] }
  - { id: orange4, label: orange block, at: [0.35, -0.27] }
  - { id: tray, label: tray, at: [0.60, 0.16], yaw: 0 }
  - { id: bowl, label: blue bowl, at: [0.60, -0.16] }
heaps:
  - { id: green, label: green block, at: [0.39, 0.19] }
  - { id: white, label: white block, rests_on: green }
  - { id: purple, label: purple block, rests_on: white }
  - { id: yellow, label: yellow block, at: [0.38, -0.02] }
  - { id: black, label: black block, at: [0.40, -0.21] }
  - { id: red, label: red block, rests_on: bowl, at: [0.60, -0.17] }
  - { id: box, label: gray box, at: [0.60, 0.15], yaw: 0 }
  - { id: bowl, label: blue bowl, at: [0.59, -0.16] }
steps:
  - { id: second, label: purple block, at: [0.58, 0.20], size: [0.048, 0.048, 0.048] }
  - { id: fourth, label: orange block, at: [0.38, 0.10], size: [0.028, 0.028, 0.028] }
  - { id: first, label: gray block, at: [0.39, -0.17], size: [0.058, 0.058, 0.058] }
  - { id: third, label: yellow block, at: [0.59, -0.09], size: [0.038, 0.038, 0.038] }
toys:
  - { id: cone, label: orange cone, at: [0.35, 0.26] }
  - { id: green_ball, label: green ball, at: [0.43, 0.16] }
  - { id: green_block, label: green block, at: [0.35, 0.05] }
  - { id: puck, label: white puck, at: [0.43, -0.06] }
  - { id: purple_ball, label: purple ball, at: [0.35, -0.16] }
  - { id: orange_block, label: orange block, at: [0.43, -0.27] }
  - { id: crate, label: red crate, at: [0.60, 0.16], yaw: 0 }
  - { id: mat, label: blue mat, at: [0.60, -0.16], yaw: 0, size: [0.18, 0.18, 0.001] }
lunch:
  - { id: tomato, label: tomato, at: [0.35, 0.27] }
  - { id: can, label: soda can, at: [0.43, 0.16] }
  - { id: banana, label: banana, at: [0.35, 0.05], size: [0.08, 0.03, 0.03], shape: block }
  - { id: sponge, label: sponge, at: [0.43, -0.06] }
  - { id: bottle, label: juice bottle, at: [0.35, -0.17] }
  - { id: apple, label: apple, at: [0.43, -0.28] }
  - { id: plate, label: plate, at: [0.60, 0.16] }
  - { id: bin, label: bin, at: [0.60, -0.16], yaw: 0 }
spaced:
  - { id: gray, label: gray block, at: [0.62, 0.20] }
  - { id: cyan, label: cyan block, at: [0.41, 0.17] }
  - { id: red, label: red block, at: [0.61, -0.02] }
  - { id: yellow, label: yellow block, at: [0.35, -0.08] }
  - { id: green, label: green block, at: [0.52, -0.22] }
depot:
  - { id: blue1, label: blue block, at: [0.35, 0.26] }
  - { id: white1, label: white block, at: [0.43, 0.16] }
  - { id: blue2, label: blue block, at: [0.35, 0.06] }
  - { id: black, label: black block, at: [0.43, -0.05] }
  - { id: white2, label: white block, at: [0.35, -0.15] }
  - { id: blue3, label: blue block, at: [0.43, -0.26] }
  - { id: white_box, label: white box, at: [0.60, 0.16], yaw: 0 }
  - { id: blue_box, label: blue box, at: [0.60, -0.16], yaw: 0 }
loaded:
  - { id: cyan, label: cyan block, at: [0.38, 0.20] }
  - { id: brown, label: brown block, rests_on: cyan }
  - { id: pink, label: pink block, at: [0.38, 0] }
  - { id: gray, label: gray block, at: [0.38, -0.20] }
  - { id: orange, label: orange block, rests_on: gray }
  - { id: white, label: white block, rests_on: red_bowl, at: [0.59, -0.18] }
  - { id: yellow_bowl, label: yellow bowl, at: [0.59, 0.16] }
  - { id: red_bowl, label: red bowl, at: [0.59, -0.16] }
couples:
  - { id: small_green, label: small green block, at: [0.35, 0.25] }
  - { id: big_yellow, label: big yellow block, at: [0.41, 0.11] }
  - { id: small_yellow, label: small yellow block, at: [0.35, -0.05] }
  - { id: big_green, label: big green block, at: [0.40, -0.21] }
  - { id: yellow_zone, label: yellow zone, at: [0.60, 0.17], yaw: 0, size: [0.18, 0.18, 0.001] }
  - { id: green_zone, label: green zone, at: [0.60, -0.17], yaw: 0, size: [0.18, 0.18, 0.001] }
