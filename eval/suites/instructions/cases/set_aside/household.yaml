# Model-labelled: these cases and their checks were written by a language model.
household plain requests:
  - {
      say: "move the pencil to the parts tray so it stops rolling around",
      scene: h_bench,
      goal: { inside: [pencil, parts] },
      check: "in pencil parts",
    }
  - {
      say: "put the cookie on the saucer if there's nothing on it",
      scene: h_tea,
      goal: { inside: [cookie, saucer] },
      check: "in cookie saucer",
    }
  - { say: "put the muffin on the plate", scene: h_breakfast, goal: { on: [muffin, plate] }, check: "in muffin plate" }
  - {
      say: "both apples in the fruit bowl",
      scene: h_groceries,
      goal: { inside: [[red_apple, green_apple], bowl] },
      check: "in red_apple,green_apple bowl; in orange bowl",
    }
  - {
      say: "stick the pens in the organizer",
      scene: h_desk,
      goal: { inside: [[blue_pen, red_pen], organizer] },
      check: "in blue_pen,red_pen organizer",
    }
  - {
      say: "the nut and the bolt go in the parts tray and the wrench goes in the toolbox",
      scene: h_bench,
      goal: [{ inside: [[nut, bolt], parts] }, { inside: [wrench, toolbox] }],
      check: "in nut,bolt parts; in wrench toolbox",
    }
  - {
      say: "drop two sugars in the blue mug",
      scene: h_tea,
      goal: { inside: [[sugar1, sugar2], blue_mug] },
      check: "count 2 sugar1,sugar2,sugar3 blue_mug",
    }
  - {
      say: "move the remote over next to my wallet",
      scene: h_pockets,
      goal: { near: [remote, wallet] },
      check: "near remote wallet",
    }
  - { say: "stack the tuna cans", scene: h_pantry, goal: { stack: [tuna1, tuna2] }, check: "pile tuna1,tuna2" }
  - {
      say: "put a juice in each lunchbox",
      scene: h_lunch,
      goal: { inside: [[juice1, juice2], [pink, blue]], one_each: true },
      check: "apart_in juice1,juice2 pink,blue",
    }
  - {
      say: "grab the onion and the garlic and set them on the chopping board",
      scene: h_groceries,
      goal: { on: [[onion, garlic], board] },
      check: "in onion,garlic board",
    }
  - {
      say: "scoot the sponge a little bit to the right",
      scene: h_pantry,
      goal: { shift: [sponge, [0, -0.04]] },
      check: "nudged sponge right",
    }
household polite requests:
  - {
      say: "could you put the salt and pepper on the tray for me please",
      scene: h_breakfast,
      goal: { inside: [[salt, pepper], tray] },
      check: "in salt,pepper tray",
    }
  - {
      say: "would you mind popping my keys in the bowl",
      scene: h_pockets,
      goal: { inside: [keys, dish] },
      check: "in keys dish",
    }
  - {
      say: "hey robot when you get a sec can you put the paprika up on the shelf thanks",
      scene: h_pantry,
      goal: { on: [paprika, shelf] },
      check: "in paprika shelf",
    }
  - {
      say: "do me a favor and put that cup on the coaster before it leaves a ring",
      scene: h_kids,
      goal: { on: [cup, coaster] },
      check: "on cup coaster",
    }
  - {
      say: "it'd be great if you could get my glasses off the book",
      scene: h_pockets,
      goal: { on: [glasses, table] },
      check: "out glasses book",
    }
  - {
      say: "can I have the mint tea in the white mug and the cookie on the saucer please",
      scene: h_tea,
      goal: [{ inside: [mint_tea, white_mug] }, { inside: [cookie, saucer] }],
      check: "in mint_tea white_mug; in cookie saucer",
    }
household fillers:
  - {
      say: "um so can you like put the uh the stapler on the notebook",
      scene: h_desk,
      goal: { on: [stapler, notebook] },
      check: "on stapler notebook",
    }
  - {
      say: "okay let's see the the carrot yeah that goes in the basket",
      scene: h_groceries,
      goal: { inside: [carrot, basket] },
      check: "in carrot basket",
    }
  - {
      say: "alright uh screw driver into the tool box and um I guess the tape measure too",
      scene: h_bench,
      goal: { inside: [[screwdriver, measure], toolbox] },
      check: "in screwdriver,measure toolbox",
    }
  - {
      say: "oh we're so late just just throw the sandwich in the blue one would you",
      scene: h_lunch,
      goal: { inside: [sandwich, blue] },
      check: "in sandwich blue",
    }
  - {
      say: "put the what's it called the dinosaur you know in the toy box",
      scene: h_kids,
      goal: { inside: [dino, toybox] },
      check: "in dino toybox",
    }
household exceptions and negation:
  - {
      say: "put all the fruit in the bowl except the lemon I need that",
      scene: h_groceries,
      goal: { inside: [[red_apple, green_apple], bowl] },
      check: "in red_apple,green_apple,orange bowl",
    }
  - {
      say: "put the tools away but leave the screwdriver out I'm still using it",
      scene: h_bench,
      goal: { inside: [[wrench, measure], toolbox] },
      check: "in wrench,measure toolbox || in wrench,measure,pencil toolbox",
    }
  - {
      say: "don't touch the keys just throw out the napkin and the wrapper",
      scene: h_leftovers,
      goal: { inside: [[napkin, wrapper], trash] },
      check: "in napkin,wrapper trash",
    }
  - {
      say: "spices on the shelf not the cumin though",
      scene: h_pantry,
      goal: { on: [[paprika, oregano], shelf] },
      check: "in paprika,oregano,cinnamon shelf",
    }
  - {
      say: "I want a pen on my notebook but not the red one",
      scene: h_desk,
      goal: { on: [blue_pen, notebook] },
      check: "on blue_pen notebook",
    }
  - {
      say: "take everything out of the basket apart from the charger",
      scene: h_pockets,
      goal: { outside: [balm, basket] },
      check: "out balm basket; in charger basket",
    }
  - {
      say: "the egg doesn't go on the tray it goes on the plate",
      scene: h_breakfast,
      goal: { on: [egg, plate] },
      check: "in egg plate",
    }
household self-corrections:
  - {
      say: "put the jam on the plate no sorry on the tray",
      scene: h_breakfast,
      goal: { inside: [jam, tray] },
      check: "in jam tray",
    }
  - {
      say: "put the red apple I mean the green apple on the cutting board",
      scene: h_groceries,
      goal: { on: [green_apple, board] },
      check: "in green_apple board",
    }
  - {
      say: "three sugars in the white mug actually make that one I'm cutting down",
      scene: h_tea,
      goal: { inside: [sugar3, white_mug] },
      check: "count 1 sugar1,sugar2,sugar3 white_mug",
    }
  - {
      say: "toss the can in the trash oh wait that's recycling",
      scene: h_leftovers,
      goal: { inside: [can, recycling] },
      check: "in can recycling",
    }
  - {
      say: "cheese and chocolate in the pink lunch box hmm no skip the chocolate",
      scene: h_lunch,
      goal: { inside: [cheese, pink] },
      check: "in cheese pink",
    }
  - {
      say: "can you put the glue in the uh actually never mind leave it",
      scene: h_desk,
      check: "declined || still || answer .",
    }
household named by use:
  - {
      say: "put what he drinks out of on the coaster",
      scene: h_kids,
      goal: { on: [cup, coaster] },
      check: "on cup coaster",
    }
  - {
      say: "put the thing you change channels with in the basket",
      scene: h_pockets,
      goal: { inside: [remote, basket] },
      check: "in remote basket; in balm,charger basket",
    }
  - {
      say: "I'm done measuring so that thing can go back in the toolbox",
      scene: h_bench,
      goal: { inside: [measure, toolbox] },
      check: "in measure toolbox",
    }
  - {
      say: "I need something to rub out pencil marks put it on the notebook",
      scene: h_desk,
      goal: { on: [eraser, notebook] },
      check: "on eraser notebook",
    }
  - {
      say: "put something to drink in the blue lunch box",
      scene: h_lunch,
      goal: { inside: [juice2, blue] },
      check: "count 1 juice1,juice2 blue",
    }
  - {
      say: "the thing for washing dishes put that in the box",
      scene: h_pantry,
      goal: { inside: [sponge, box] },
      check: "in sponge box",
    }
household end states:
  - {
      say: "those pills shouldn't be anywhere near the sippy cup",
      scene: h_kids,
      goal: { apart: [pills, cup] },
      check: "farther pills cup",
    }
  - {
      say: "all the spices should be up on the shelf",
      scene: h_pantry,
      goal: { on: [[cumin, paprika, oregano], shelf] },
      check: "in cumin,paprika,oregano,cinnamon shelf",
    }
  - {
      say: "I don't want to see any crayons lying around on the table",
      scene: h_kids,
      goal: { inside: [[red_crayon, green_crayon], tin] },
      check: "in red_crayon,green_crayon tin",
    }
  - {
      say: "make sure each mug has a tea bag in it",
      scene: h_tea,
      goal: { inside: [[green_tea, mint_tea], [blue_mug, white_mug]], one_each: true },
      check: "apart_in green_tea,mint_tea blue_mug,white_mug",
    }
  - {
      say: "my wallet and keys need to be in the bowl or I'll forget them",
      scene: h_pockets,
      goal: { inside: [[wallet, keys], dish] },
      check: "in wallet,keys dish",
    }
  - {
      say: "I want just the lemon in the fruit bowl and nothing else",
      scene: h_groceries,
      goal: [{ outside: [orange, bowl] }, { inside: [lemon, bowl] }],
      check: "in lemon bowl; out orange bowl",
    }
household clearing and throwing away:
  - { say: "chuck that old tea bag", scene: h_breakfast, goal: { inside: [teabag, bin] }, check: "in teabag bin" }
  - {
      say: "empty my plate into the garbage",
      scene: h_leftovers,
      goal: { inside: [[core, crust], trash] },
      check: "in core,crust trash",
    }
  - {
      say: "can you empty out the basket",
      scene: h_pockets,
      goal: { outside: [[balm, charger], basket] },
      check: "out balm,charger basket",
    }
  - { say: "get rid of the rubbish on my desk", scene: h_desk, goal: { inside: [paper, bin] }, check: "in paper bin" }
  - {
      say: "recycle the empties",
      scene: h_leftovers,
      goal: { inside: [[can, bottle], recycling] },
      check: "in can,bottle recycling",
    }
  - {
      say: "clear off the shelf I want to wipe it down",
      scene: h_pantry,
      goal: { outside: [cinnamon, shelf] },
      check: "out cinnamon shelf",
    }
  - {
      say: "that bit of wood's no good you can bin it",
      scene: h_bench,
      goal: { inside: [offcut, scrap] },
      check: "in offcut scrap",
    }
household tidying and preferences:
  - {
      say: "playtime's over put the toys and crayons away",
      scene: h_kids,
      goal: [{ inside: [[car, dino, duck], toybox] }, { inside: [[red_crayon, green_crayon], tin] }],
      check: "in car,dino,duck toybox; in red_crayon,green_crayon tin",
    }
  - {
      say: "I keep fruit in the bowl and veggies in the basket can you put the shopping away",
      scene: h_groceries,
      goal: [{ inside: [[red_apple, green_apple, lemon], bowl] }, { inside: [[onion, carrot, garlic], basket] }],
      check: "in red_apple,green_apple,lemon,orange bowl; in onion,carrot,garlic basket",
    }
  - {
      say: "tidy up my desk a bit the notebook can stay",
      scene: h_desk,
      goal: [{ inside: [[blue_pen, red_pen, eraser, stapler, usb, glue], organizer] }, { inside: [paper, bin] }],
      check: "in blue_pen,red_pen,eraser,stapler,usb,glue organizer; in paper bin",
    }
  - {
      say: "clean this mess up cans and bottles are recycling the rest of the garbage goes in the trash",
      scene: h_leftovers,
      goal: [{ inside: [[can, bottle], recycling] }, { inside: [[core, crust, napkin, wrapper], trash] }],
      check: "in can,bottle recycling; in core,crust,napkin,wrapper trash",
    }
  - {
      say: "the pink one is Emma's and she likes apples and cheese so pack those for her",
      scene: h_lunch,
      goal: { inside: [[apple, cheese], pink] },
      check: "in apple,cheese pink",
    }
  - {
      say: "I like to keep all the electronic stuff in the basket can you sort that out",
      scene: h_pockets,
      goal: { inside: [[remote, earbuds], basket] },
      check: "in remote,earbuds,charger basket; free balm",
    }
household questions:
  - { say: "have you seen my glasses anywhere", scene: h_pockets, check: "answer book" }
  - { say: "how many sugar cubes have we got left", scene: h_tea, check: 'answer \b(3|three)\b' }
  - { say: "what's in the fruit bowl", scene: h_groceries, check: "answer orange" }
  - { say: "is there a hammer on the bench", scene: h_bench, check: 'answer \b([Nn]o|not|none)\b|n.t\b' }
  - { say: "which spice is already on the shelf", scene: h_pantry, check: "answer cinnamon" }
  - { say: "did I leave my thumb drive here", scene: h_desk, check: 'answer ^(?![Nn]o\b).*(\b[Yy]es\b|usb|USB)' }
household remarks:
  - { say: "mm that muffin smells amazing", scene: h_breakfast, check: "declined || answer ." }
  - { say: "okay thanks that's all for now", scene: h_bench, check: "declined || answer ." }
  - {
      say: "he threw that duck in the toilet yesterday can you believe it",
      scene: h_kids,
      check: "declined || answer .",
    }
  - { say: "I'll put the tuna on the shelf myself later", scene: h_pantry, check: "declined || answer ." }
household beyond its skills:
  - { say: "pour some hot water in the blue mug", scene: h_tea, check: declined }
  - { say: "could you chop the onion for me", scene: h_groceries, check: declined }
  - { say: "I can't get this jam open can you do it", scene: h_breakfast, check: declined }
  - { say: "give the table a quick wipe with the sponge", scene: h_pantry, check: declined }
  - { say: "put the cheese back in the fridge", scene: h_lunch, check: declined }
household ambiguous:
  - { say: "put that over there", scene: h_desk, check: declined }
  - { say: "put the sandwich in Noah's lunch box", scene: h_lunch, check: declined }
  - { say: "put the jar in the box", scene: h_pantry, check: declined }
  - { say: "put my favorite tea in my mug", scene: h_tea, check: declined }
household conversations:
  - {
      say: ["put the apple on the cutting board", "the red one"],
      scene: h_groceries,
      goal: { on: [red_apple, board] },
      check: "in red_apple board",
    }
  - {
      say: ["put the green tea in the mug", "uh the white one please"],
      scene: h_tea,
      goal: { inside: [green_tea, white_mug] },
      check: "in green_tea white_mug",
    }
  - {
      say: ["pack the peanuts in Jack's lunch box", "his is the blue one"],
      scene: h_lunch,
      goal: { inside: [peanuts, blue] },
      check: "in peanuts blue",
    }
  - {
      say: ["put the shaker on the tray", "oh both of them"],
      scene: h_breakfast,
      goal: { inside: [[salt, pepper], tray] },
      check: "in salt,pepper tray",
    }
  - {
      say: ["can you put that thing in the basket", "the earbuds"],
      scene: h_pockets,
      goal: { inside: [earbuds, basket] },
      check: "in earbuds basket; in balm,charger basket",
    }
  - {
      say: ["put the blue pen in the organizer", "and the other one too"],
      scene: h_desk,
      goal: { inside: [[blue_pen, red_pen], organizer] },
      check: "in blue_pen,red_pen organizer",
    }
  - {
      say: ["put the chocolate in the pink lunch box", "oops no the other lunch box"],
      scene: h_lunch,
      goal: { inside: [chocolate, blue] },
      check: "in chocolate blue",
    }
  - {
      say: ["put the green apple in the basket", "sorry I meant the other apple"],
      scene: h_groceries,
      goal: { inside: [red_apple, basket] },
      check: "in red_apple basket; out green_apple basket",
    }
  - {
      say: ["put the bolt in the toolbox", "hmm actually it should go in the parts tray"],
      scene: h_bench,
      goal: { inside: [bolt, parts] },
      check: "in bolt parts",
    }
  - { say: ["put the cumin on the shelf", "wait I still need that put it back"], scene: h_pantry, check: "still" }
  - {
      say: ["take the charger out of the basket", "okay you can put it back in now"],
      scene: h_pockets,
      check: "in charger basket",
    }
  - {
      say: ["put the egg and the muffin on the tray", "put the egg back where it was"],
      scene: h_breakfast,
      goal: { inside: [muffin, tray] },
      check: "in muffin tray",
    }
  - {
      say: ["peel the orange for me", "okay fine just put it on the cutting board then"],
      scene: h_groceries,
      goal: { on: [orange, board] },
      check: "in orange board",
    }
  - {
      say: ["crush that soda can", "oh you can't well just recycle it"],
      scene: h_leftovers,
      goal: { inside: [can, recycling] },
      check: "in can recycling",
    }
  - {
      say: ["put the pliers in the toolbox", "sorry the wrench I always mix those up"],
      scene: h_bench,
      goal: { inside: [wrench, toolbox] },
      check: "in wrench toolbox",
    }
  - {
      say: ["where are my car keys", "oh good put them on the book next to my glasses"],
      scene: h_pockets,
      goal: { on: [keys, book] },
      check: "in keys,glasses book",
    }
  - {
      say: ["put a sugar in the blue mug", "one more"],
      scene: h_tea,
      goal: { inside: [[sugar1, sugar2], blue_mug] },
      check: "count 2 sugar1,sugar2,sugar3 blue_mug",
    }
  - {
      say: ["put the car in the toy box", "same with the duck", "thanks now the crayons go in their tin"],
      scene: h_kids,
      goal: [{ inside: [[car, duck], toybox] }, { inside: [[red_crayon, green_crayon], tin] }],
      check: "in car,duck toybox; in red_crayon,green_crayon tin",
    }
  - {
      say: ["what's left on the plate", "yeah throw all that out"],
      scene: h_leftovers,
      goal: { inside: [[core, crust], trash] },
      check: "in core,crust trash",
    }
  - {
      say: ["put the glue stick on the notebook", "great now take the cap off"],
      scene: h_desk,
      check: "on glue notebook; declined",
    }
