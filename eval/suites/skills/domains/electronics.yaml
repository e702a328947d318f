# All rules are model-labelled.
facts:
  - [open, closed]
  - [running, stopped]
  - [hot, cold]
  - [bare, populated]
  - [soldered, unsoldered]
  - [clean, sticky with flux]
  - [programmed, blank]
  - [tested, untested]
  - [coated, uncoated]

skills:
  open: open {thing}
  close: close {thing}
  start: start up {equipment}
  preheat: preheat {tool}
  populate: place components from {stock} on {board} with {tool}
  solder: solder {board} with {tool}
  scrub: scrub the flux off {board} with {tool}
  flash: load firmware onto {board} from {computer}
  test: check the signals of {board} with {instrument}
  coat: spray {board} with {lacquer}

objects:
  sensor board: [bare, unsoldered, clean, blank, untested, uncoated]
  motor driver: [populated, unsoldered, clean, blank, untested, uncoated]
  controller board: [populated, soldered, [clean, sticky with flux], [programmed, blank], untested, uncoated]
  display module: [populated, soldered, [clean, sticky with flux], blank, untested, uncoated]
  parts box: [[open, closed]]
  tweezers: []
  soldering iron: [[hot, cold]]
  glue gun: [[hot, cold]]
  brush: []
  laptop: [[open, closed], [running, stopped]]
  oscilloscope: [[running, stopped]]
  varnish can: [[open, closed]]
  screwdriver: []
  wire cutter: []
  antistatic bin: [[open, closed]]
  drawer: [[open, closed]]

lasting: [solder, coat]

goals:
  facts: [populated, soldered, clean, programmed, tested, coated]
  stores:
    antistatic bin: [sensor board, motor driver, controller board, display module]
    drawer: [screwdriver, wire cutter]

devices:
  shut: { has: [closed] }
  skills:
    open:
      needs: { thing: { is: [parts box, laptop, varnish can, antistatic bin, drawer], has: [closed] } }
      effects: [{ of: "{thing}", makes: [open] }]
    close:
      needs: { thing: { is: [parts box, laptop, varnish can, antistatic bin, drawer], has: [open] } }
      effects: [{ of: "{thing}", makes: [closed] }]
    start:
      needs: { equipment: { is: [laptop, oscilloscope], has: [stopped], lacks: [closed] } }
      effects: [{ of: "{equipment}", makes: [running] }]
    preheat:
      needs: { tool: { is: [soldering iron, glue gun] } }
      effects: [{ of: "{tool}", makes: [hot] }]
    populate:
      needs:
        stock: { is: [parts box], has: [open] }
        board: { is: [sensor board, motor driver, controller board, display module], has: [bare] }
        tool: { is: [tweezers] }
      effects: [{ of: "{board}", makes: [populated] }]
    solder:
      needs:
        board: { is: [sensor board, motor driver, controller board, display module], has: [populated, uncoated] }
        tool: { is: [soldering iron], has: [hot] }
      effects: [{ of: "{board}", makes: [soldered, sticky with flux] }]
    scrub:
      needs:
        board: { is: [sensor board, motor driver, controller board, display module], has: [uncoated] }
        tool: { is: [brush] }
      effects: [{ of: "{board}", makes: [clean] }]
    flash:
      needs:
        board: { is: [sensor board, motor driver, controller board, display module], has: [soldered] }
        computer: { is: [laptop], has: [running] }
      effects: [{ of: "{board}", makes: [programmed] }]
    test:
      needs:
        board: { is: [sensor board, motor driver, controller board, display module], has: [soldered, programmed] }
        instrument: { is: [oscilloscope], has: [running] }
      effects: [{ of: "{board}", makes: [tested] }]
    coat:
      needs:
        board: { is: [sensor board, motor driver, controller board, display module], has: [soldered, clean] }
        lacquer: { is: [varnish can], has: [open] }
      effects: [{ of: "{board}", makes: [coated] }]
