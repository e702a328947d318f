# It has no goal, so `run --scene` on it holds a conversation.
objects:
  - { label: red bowl }
  - { label: blue bowl }
  - { label: red block }
  - { label: blue block }
  - { label: green block }
  - { label: yellow block }
