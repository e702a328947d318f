objects:
  - { label: block, at: [0.45, 0.2] }
  - { label: pyramid, at: [0.5, 0] }
  - { label: book, at: [0.45, -0.2] }
