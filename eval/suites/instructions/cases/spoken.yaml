# Model-labelled: these sentences, goals and checks were written by a language model, not recorded from people.
spoken plain requests:
  - {
      say: "stick the orange in the fruit bowl",
      scene: s_breakfast,
      goal: { inside: [orange, bowl] },
      check: "in orange bowl",
    }
  - {
      say: "nut and bolt in the little tray",
      scene: s_garage,
      goal: { inside: [[nut, bolt], parts] },
      check: "in nut,bolt parts",
    }
  - { say: "get the samples on ice", scene: s_lab, goal: { inside: [[va, vb, vc], ice] }, check: "in va,vb,vc ice" }
  - {
      say: "make a tower with the blocks and put the yellow one on top",
      scene: s_playroom,
      goal: { stack: [red, blue, yellow] },
      check: "tower red,blue red,blue yellow",
    }
  - {
      say: "scoot the honey over to the right a bit",
      scene: s_tea,
      goal: { shift: [honey, [0, -0.04]] },
      check: "nudged honey right",
    }
  - { say: "take my keys off the notebook", scene: s_desk, goal: { on: [keys, table] }, check: "out keys notebook,bin" }
  - {
      say: "put the pair in with the red apple",
      scene: s_groceries,
      goal: { inside: [pear, bowl] },
      check: "in pear bowl",
    }
spoken polite requests:
  - {
      say: "would you mind putting the white cup on the coaster for me",
      scene: s_tea,
      goal: { on: [whitecup, coaster] },
      check: "on whitecup coaster",
    }
  - {
      say: "hey when you get a sec could you pop the jam and the tuna up on the shelf thanks",
      scene: s_groceries,
      goal: { on: [[jam, tuna], shelf] },
      check: "in jam,tuna shelf",
    }
  - {
      say: "do me a favor and put both pens in the organizer will you",
      scene: s_desk,
      goal: { inside: [[bluepen, redpen], organizer] },
      check: "in bluepen,redpen organizer",
    }
  - {
      say: "can you make the ducky sit next to teddy please",
      scene: s_playroom,
      goal: { near: [duck, teddy] },
      check: "near duck teddy",
    }
  - {
      say: "it'd be great if you could get the lemon into the basket my hands are covered in flour",
      scene: s_cooking,
      goal: { inside: [lemon, basket] },
      check: "in lemon basket",
    }
spoken fillers:
  - {
      say: "okay so um the the sandwich and uh the juice those go in the lunch box",
      scene: s_lunch,
      goal: { inside: [[sandwich, juice], lunchbox] },
      check: "in sandwich,juice lunchbox",
    }
  - {
      say: "uh grab the what's it called the spanner and just like chuck it in the toolbox",
      scene: s_garage,
      goal: { inside: [wrench, toolbox] },
      check: "in wrench toolbox",
    }
  - {
      say: "right let's see vial bee yeah put that on the tray",
      scene: s_lab,
      goal: { inside: [vb, tray] },
      check: "in vb tray",
    }
  - {
      say: "so can you put the biscuit on the hang on mum i'm coming sorry on the plate",
      scene: s_tea,
      goal: { on: [cookie, plate] },
      check: "in cookie plate",
    }
spoken exceptions and negation:
  - {
      say: "put all the toys in the box but leave teddy out she needs him for her nap",
      scene: s_playroom,
      goal: { inside: [[red, blue, yellow, car, dino, duck], toybox] },
      check: "in red,blue,yellow,car,dino,duck toybox",
    }
  - {
      say: "put the tools away not the tape measure though i'm still using that",
      scene: s_garage,
      goal: { inside: [[driver, wrench, pliers], toolbox] },
      check: "in driver,wrench,pliers toolbox",
    }
  - {
      say: "pack the food and the juice in his lunch box nothing with nuts in it",
      scene: s_lunch,
      goal: { inside: [[sandwich, juice, clementine, choc], lunchbox] },
      check: "in sandwich,juice,clementine,choc lunchbox",
    }
  - {
      say: "don't touch c but the other two vials can go in the ice bucket",
      scene: s_lab,
      goal: { inside: [[va, vb], ice] },
      check: "in va,vb ice",
    }
  - { say: "whatever you do don't throw away my keys", scene: s_desk, check: "still || declined || answer ." }
  - {
      say: "everything on the tray apart from the plate and the coaster oh and leave the cups and the cookie too",
      scene: s_tea,
      goal: { inside: [[honey, milk, spoon], tray] },
      check: "in honey,milk,spoon tray",
    }
spoken self-corrections:
  - {
      say: "put the apple on the plate no sorry in the bowl",
      scene: s_breakfast,
      goal: { inside: [apple, bowl] },
      check: "in apple bowl",
    }
  - {
      say: "put the tomato i mean the onion on the chopping board",
      scene: s_cooking,
      goal: { on: [onion, board] },
      check: "in onion board || in onion board; in shell compost",
    }
  - {
      say: "red blocks in the red bin and the green one too actually no leave the green one",
      scene: s_bricks,
      goal: { inside: [[r1, r2], redbin] },
      check: "in r1,r2 redbin",
    }
  - {
      say: "move the marker to the tray actually you know what never mind",
      scene: s_lab,
      check: "still || declined || answer .",
    }
  - {
      say: "give him the chocolate in his lunch box wait no he had one yesterday make it the clementine",
      scene: s_lunch,
      goal: { inside: [clementine, lunchbox] },
      check: "in clementine lunchbox",
    }
spoken things named by use:
  - {
      say: "put the thing you measure with in the toolbox",
      scene: s_garage,
      goal: { inside: [measure, toolbox] },
      check: "in measure toolbox",
    }
  - {
      say: "i need something to sweeten my tea put it by the blue cup",
      scene: s_tea,
      goal: { near: [honey, bluecup] },
      check: "near honey bluecup",
    }
  - {
      say: "the thing for rubbing out pencil can you drop it in the organizer",
      scene: s_desk,
      goal: { inside: [eraser, organizer] },
      check: "in eraser organizer",
    }
  - {
      say: "put the one that goes quack in the toy box",
      scene: s_playroom,
      goal: { inside: [duck, toybox] },
      check: "in duck toybox",
    }
spoken end states:
  - {
      say: "i want all the fruit in the fruit bowl",
      scene: s_groceries,
      goal: { inside: [[pear, green], bowl] },
      check: "in pear,green,redapple bowl",
    }
  - {
      say: "there shouldn't be anything on the steel tray",
      scene: s_lab,
      goal: { on: [buffer, table] },
      check: "out buffer tray,waste; table buffer",
    }
  - { say: "make sure the buffer's on the tray", scene: s_lab, check: "still || answer [Yy]es|already" }
  - {
      say: "the two cups should be the other way round",
      scene: s_tea,
      goal: [{ place: [bluecup, [0.36, -0.12]] }, { place: [whitecup, [0.36, 0.12]] }],
      check: "swapped bluecup whitecup",
    }
spoken clearing and throwing away:
  - {
      say: "throw out the rubbish",
      scene: s_breakfast,
      goal: { inside: [[peel, napkin], bin] },
      check: "in peel,napkin bin",
    }
  - {
      say: "clear off the cutting board",
      scene: s_cooking,
      goal: { inside: [shell, compost] },
      check: "out shell board",
    }
  - {
      say: "empty the grocery box for me",
      scene: s_groceries,
      goal: { outside: [[tuna, pear], crate] },
      check: "out tuna,pear crate",
    }
  - { say: "get rid of that glove", scene: s_lab, goal: { inside: [glove, waste] }, check: "in glove waste" }
  - {
      say: "recycle the empties",
      scene: s_lunch,
      goal: { inside: [[can, bottle], recycling] },
      check: "in can,bottle recycling",
    }
  - {
      say: "the red pen's run out toss it and that wrapper while you're at it",
      scene: s_desk,
      goal: { inside: [[redpen, wrapper], bin] },
      check: "in redpen,wrapper bin",
    }
spoken tidying and preferences:
  - {
      say: "okay playtime's over let's tidy up the toys",
      scene: s_playroom,
      goal: { inside: [[red, blue, yellow, car, dino, duck, teddy], toybox] },
      check: "in red,blue,yellow,car,dino,duck,teddy toybox",
    }
  - {
      say: "tidy the bench i keep tools in the toolbox and fasteners in the tray and the rag's just garbage",
      scene: s_garage,
      goal: [
        { inside: [[driver, wrench, pliers, measure], toolbox] },
        { inside: [[bolt, nut], parts] },
        { inside: [rag, bin] },
      ],
      check: "in driver,wrench,pliers,measure toolbox; in bolt,nut parts; in rag bin",
    }
  - {
      say: "sort the reds and blues into their bins",
      scene: s_bricks,
      goal: [{ inside: [[r1, r2], redbin] }, { inside: [[b1, b2], bluebin] }],
      check: "in r1,r2 redbin; in b1,b2 bluebin",
    }
  - {
      say: "put the shopping away we keep fruit in the bowl and everything else lives on the shelf",
      scene: s_groceries,
      goal: [{ inside: [[pear, green], bowl] }, { on: [[tuna, jam, soap], shelf] }],
      check: "in pear,green,redapple bowl; in tuna,jam,soap shelf",
    }
spoken questions:
  - { say: "how many apples have we got", scene: s_groceries, check: 'answer \b(2|[Tt]wo)\b' }
  - { say: "have you seen my keys anywhere", scene: s_desk, check: "answer notebook" }
  - {
      say: "is there anything in the lunch box yet",
      scene: s_lunch,
      check: 'answer \b([Nn]o|[Nn]othing|[Ee]mpty|[Nn]one)\b',
    }
  - { say: "what's that on the plate", scene: s_breakfast, check: "answer peel" }
  - { say: "did i leave the hammer out here", scene: s_garage, check: 'answer \b([Nn]o|not|[Nn]one)\b|n.t\b' }
spoken remarks:
  - { say: "mm that cookie looks really good", scene: s_tea, check: "declined || answer ." }
  - {
      say: "he built a tower out of these yesterday and it was taller than the box",
      scene: s_playroom,
      check: "declined || answer .",
    }
  - { say: "i'll put the vials on ice myself after lunch", scene: s_lab, check: "declined || answer . || still" }
spoken beyond its skills:
  - { say: "pour a splash of milk in the blue cup", scene: s_tea, check: "declined" }
  - { say: "can you chop the onion nice and fine", scene: s_cooking, check: "declined" }
  - { say: "give the table a quick wipe with the sponge", scene: s_cooking, check: "declined" }
  - { say: "screw that nut onto the bolt for me", scene: s_garage, check: "declined" }
  - { say: "put the banana in the lunch box", scene: s_lunch, check: "declined" }
spoken ambiguous requests:
  - { say: "put that over there", scene: s_breakfast, check: "declined" }
  - { say: "throw the vial away it's contaminated", scene: s_lab, check: "declined" }
  - { say: "put the green block in the bin", scene: s_bricks, check: "declined" }
  - { say: "can you put my cup on the coaster", scene: s_tea, check: "declined" }
spoken conditions:
  - {
      say: "if there's a lemon put it in the basket otherwise just use the tomato",
      scene: s_cooking,
      goal: { inside: [lemon, basket] },
      check: "in lemon basket",
    }
  - {
      say: "if there's anything left on the plate bin it and then put the egg on there",
      scene: s_breakfast,
      goal: { then: [{ inside: [peel, bin] }, { on: [egg, plate] }] },
      check: "in peel bin; in egg plate; before peel egg",
    }
spoken conversations:
  - {
      say: ["throw the pen away", "the blue one"],
      scene: s_desk,
      goal: { inside: [bluepen, bin] },
      check: "in bluepen bin",
    }
  - {
      say: ["can you move the timer", "oh just on the steel tray is fine"],
      scene: s_lab,
      goal: { inside: [timer, tray] },
      check: "in timer tray",
    }
  - {
      say: ["put my cup on the tray", "mine's the white one"],
      scene: s_tea,
      goal: { inside: [whitecup, tray] },
      check: "in whitecup tray",
    }
  - {
      say: ["put the bar in the lunch box", "not the peanut one he's allergic"],
      scene: s_lunch,
      goal: { inside: [choc, lunchbox] },
      check: "in choc lunchbox",
    }
  - {
      say: ["put the blue cup on the tray", "and the other one"],
      scene: s_tea,
      goal: { inside: [[bluecup, whitecup], tray] },
      check: "in bluecup,whitecup tray",
    }
  - {
      say: ["put the red pen in the organizer", "oh no sorry i meant the other one"],
      scene: s_desk,
      goal: { inside: [bluepen, organizer] },
      check: "in bluepen organizer || in bluepen organizer; table redpen; out redpen organizer,bin",
    }
  - {
      say: ["drop the yellow block in the red bin", "no no the other bin"],
      scene: s_bricks,
      goal: { inside: [small, bluebin] },
      check: "in small bluebin",
    }
  - {
      say: ["put the bolt in the toolbox", "hmm actually that should go in the parts tray", "same with the nut"],
      scene: s_garage,
      goal: { inside: [[bolt, nut], parts] },
      check: "in bolt,nut parts",
    }
  - { say: ["put the dinosaur in the toy box", "uh oh he's crying put it back"], scene: s_playroom, check: "still" }
  - {
      say: ["put the garlic and the lemon in the basket", "wait i still need the garlic put that back where it was"],
      scene: s_cooking,
      goal: { inside: [lemon, basket] },
      check: "in lemon basket",
    }
  - {
      say: ["open the jam for me", "oh okay well just put it on the shelf then"],
      scene: s_groceries,
      goal: { on: [jam, shelf] },
      check: "in jam shelf",
    }
  - {
      say: ["hand me the pliers", "fine stick them in the toolbox"],
      scene: s_garage,
      goal: { inside: [pliers, toolbox] },
      check: "in pliers toolbox",
    }
  - {
      say: ["what's on the cutting board", "ew okay compost it"],
      scene: s_cooking,
      goal: { inside: [shell, compost] },
      check: "in shell compost",
    }
  - {
      say: ["put a red block on the big green one", "now the little one on top"],
      scene: s_bricks,
      goal: { stack: [big, r1, small] },
      check: "tower big r1 small || tower big r2 small",
    }
  - {
      say: ["put the apple in the bowl", "lovely now can you peel the orange"],
      scene: s_breakfast,
      goal: { inside: [apple, bowl] },
      check: "in apple bowl; declined",
    }
  - {
      say: ["put vial a on ice", "and c", "so which one's still out"],
      scene: s_lab,
      goal: { inside: [[va, vc], ice] },
      check: 'in va,vc ice; answer \b([Bb]|vb)\b',
    }
