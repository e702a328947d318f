# Only `label` is required: shape and size follow from it, and the place from the seed.
objects:
  - { id: red, label: red block, at: [0.45, 0.10] }
  - { id: blue, label: blue block, rests_on: red }
  - { id: bowl, label: green bowl }
  - { id: big, label: big yellow block, size: [0.06, 0.06, 0.06] }
goal:
  - stack: [big, red]
  - inside: [blue, bowl]
