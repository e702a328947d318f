# All rules are model-labelled.
facts:
  - [open, closed]
  - [flat, assembled]
  - [padded, unpadded]
  - [sealed, unsealed]
  - [wrapped, unwrapped]
  - [scanned, unscanned]
  - [weighed, unweighed]
  - [addressed, unaddressed]
  - [switched on, switched off]

skills:
  open: open {thing}
  close: close {thing}
  switch_on: switch on {device}
  erect: fold {carton} into shape
  pad: line {carton} with {material}
  wrap: wrap {item} in {material}
  scan: read the barcode of {item} with {device}
  seal: tape {carton} shut with {tool}
  weigh: weigh {parcel} on {device}
  address: print a shipping label for {parcel} on {device}

objects:
  carton: [flat, closed, unpadded, unsealed, unweighed, unaddressed]
  mailing box: [assembled, [open, closed], [padded, unpadded], unsealed, unweighed, unaddressed]
  returns bin: [[open, closed]]
  mug: [unwrapped, [scanned, unscanned]]
  vase: [unwrapped, [scanned, unscanned]]
  book: [unwrapped, unscanned]
  lamp: [[wrapped, unwrapped], unscanned]
  bubble wrap: []
  foam sheet: []
  tape gun: []
  box cutter: []
  broom: []
  barcode scanner: [[switched on, switched off]]
  scale: [[switched on, switched off]]
  label printer: [[switched on, switched off]]

lasting: [seal, address]

goals:
  facts: [padded, sealed, wrapped, scanned, weighed, addressed]
  stores: { carton: [mug, vase, book], mailing box: [mug, book, lamp], returns bin: [vase, lamp] }

devices:
  shut: { has: [closed] }
  skills:
    open:
      needs: { thing: { is: [carton, mailing box, returns bin], has: [closed], lacks: [flat, sealed] } }
      effects: [{ of: "{thing}", makes: [open] }]
    close:
      needs: { thing: { is: [carton, mailing box, returns bin], has: [open] } }
      effects: [{ of: "{thing}", makes: [closed] }]
    switch_on:
      needs: { device: { is: [barcode scanner, scale, label printer], has: [switched off] } }
      effects: [{ of: "{device}", makes: [switched on] }]
    erect:
      needs: { carton: { is: [carton, mailing box], has: [flat] } }
      effects: [{ of: "{carton}", makes: [assembled, open] }]
    pad:
      needs:
        carton: { is: [carton, mailing box], has: [assembled, open] }
        material: { is: [foam sheet, bubble wrap] }
      effects: [{ of: "{carton}", makes: [padded] }]
    wrap:
      needs:
        item: { is: [mug, vase, book, lamp], has: [unwrapped] }
        material: { is: [bubble wrap, foam sheet] }
      effects: [{ of: "{item}", makes: [wrapped] }]
    scan:
      needs:
        item: { is: [mug, vase, book, lamp], has: [unwrapped] }
        device: { is: [barcode scanner], has: [switched on] }
      effects: [{ of: "{item}", makes: [scanned] }]
    seal:
      needs:
        carton: { is: [carton, mailing box], has: [assembled, closed] }
        tool: { is: [tape gun] }
      effects: [{ of: "{carton}", makes: [sealed] }]
    weigh:
      needs:
        parcel: { is: [carton, mailing box], has: [assembled] }
        device: { is: [scale], has: [switched on] }
      effects: [{ of: "{parcel}", makes: [weighed] }]
    address:
      needs:
        parcel: { is: [carton, mailing box], has: [weighed] }
        device: { is: [label printer], has: [switched on] }
      effects: [{ of: "{parcel}", makes: [addressed] }]
