# Five blocks that stand far apart, for rehearsing the calibration of docs/own_arm.md.
objects:
  - { id: red, label: red block, at: [0.38, -0.16] }
  - { id: blue, label: blue block, at: [0.58, -0.16] }
  - { id: green, label: green block, at: [0.48, 0] }
  - { id: yellow, label: yellow block, at: [0.38, 0.16] }
  - { id: purple, label: purple block, at: [0.58, 0.16] }
