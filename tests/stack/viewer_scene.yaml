objects:
  - { id: red, label: red block, at: [0.5, -0.02] }
  - { id: green, label: green block, rests_on: red }
  - { id: blue, label: blue block, rests_on: green }
  - { id: yellow, label: yellow block, at: [0.4, -0.2], yaw: 0.5 }
  - { id: purple, label: big purple block, at: [0.62, -0.22] }
  - { id: bowl, label: orange bowl, at: [0.55, 0.23] }
  - { id: ball, label: white ball, at: [0.35, 0.12] }
goal:
  - stack: [red, yellow, green, blue]
  - inside: [ball, bowl]
