# Twelve things to sort into two bins, for an arm of a UR5e's size: see docs/own_arm.md.
objects:
  - { id: left_bin, label: left bin, at: [0.42, 0.50], size: [0.30, 0.20, 0.06] }
  - { id: right_bin, label: right bin, at: [0.42, -0.50], size: [0.30, 0.20, 0.06] }
  - label: red block
  - label: big red block
  - label: small red block
  - label: red can
  - label: red sponge
  - label: red puck
  - label: blue block
  - label: big blue block
  - label: blue jar
  - label: blue spool
  - label: blue eraser
  - label: blue bottle
