objects:
  - { id: bottle, label: bottle, facts: [closed, full] }
  - { id: cup, label: cup, facts: [empty] }
  - { id: box, label: box, facts: [closed] }
  - { id: apple, label: apple }

# How the simulated devices really work. The agent never reads this.
devices:
  shut: { has: [closed] }
  skills:
    pour:
      needs:
        source: { is: bottle, has: [open, full] }
        target: { is: [cup, bowl], lacks: [full] }
      effects:
        - { of: "{source}", makes: [empty] }
        - { of: "{target}", makes: [full] }

goal:
  is: [cup, full]
