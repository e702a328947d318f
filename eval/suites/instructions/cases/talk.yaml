# Model-labelled: these cases were written by a language model and checked by hand only.
talk fillers and quick typing:
  - say: "um so yeah could you like, pop the uh the egg on the tray for me, cheers"
    scene: talk_breakfast
    goal: { inside: [egg, tray] }
    check: in egg tray
  - say: "usb + eraser -> blu box thx"
    scene: talk_desk
    goal: { inside: [[usb, eraser], box] }
    check: in usb,eraser box
  - say: "right hang on where was I oh yeah the screw driver and the plyers they can both go in the tool box"
    scene: talk_workshop
    goal: { inside: [[screwdriver, pliers], toolbox] }
    check: in screwdriver,pliers toolbox
  - say: "get the green vile on ice would you its been sat out ages"
    scene: talk_lab
    goal: { inside: [green, ice] }
    check: in green ice
  - say: "okay put the red one on the Leo get down from there sorry on top of the blue one"
    scene: talk_toys
    goal: { stack: [blue, red] }
    check: on red blue
  - say: "scooch the torch left a smidge"
    scene: talk_electronics
    goal: { shift: [torch, [0, 0.04]] }
    check: nudged torch left
  - say: "both cups n teh spoon on trya pls"
    scene: talk_coffee
    goal: { inside: [[white, black, spoon], tray] }
    check: in white,black,spoon tray
  - say: "I don't suppose you'd mind, if it's no bother, bunging the keys in the basket before I lose them again"
    scene: talk_lounge
    goal: { inside: [keys, basket] }
    check: in keys basket

talk self-corrections:
  - say: "put the apple in the bin, god no, not the bin, the bowl"
    scene: talk_breakfast
    goal: { inside: [apple, bowl] }
    check: in apple bowl
  - say: "stick the pen I mean the marker on the tray"
    scene: talk_desk
    goal: { inside: [marker, tray] }
    check: in marker tray
  - say: "both bolts in the parts tray, well, hang on, not the rusty one, that's scrap, chuck that"
    scene: talk_workshop
    goal: [{ inside: [bolt, tray] }, { inside: [rusty, scrap] }]
    check: in bolt tray; in rusty scrap
  - say: "blue on red. no wait other way round"
    scene: talk_toys
    goal: { stack: [blue, red] }
    check: on red blue
  - say: "three batteries in the grey box uh actually make that two"
    scene: talk_electronics
    goal: { inside: [{ label: battery, any: 2 }, greybox] }
    check: count 2 bat1,bat2,bat3 greybox
  - say: "the cup on the left, sorry, your right, onto the green thing"
    scene: talk_coffee
    goal: { inside: [black, mat] }
    check: in black mat
  - say: "soap and razor in the wash bag, scratch that, the hotel'll have soap, toothpaste instead of the soap"
    scene: talk_bathroom
    goal: { inside: [[razor, paste], bag] }
    check: in razor,paste bag
  - say: "can you throw the candle in the, actually no, forget it, it's fine where it is"
    scene: talk_lounge
    check: still || declined || answer .

talk exceptions and negation:
  - say: "tools back in the toolbox, all bar the wrench, I'm still on that. tape measure counts as a tool"
    scene: talk_workshop
    goal: { inside: [[screwdriver, pliers, measure], toolbox] }
    check: in screwdriver,pliers,measure toolbox
  - say: "every vial that isn't broken needs to go on ice, oh, apart from the blue"
    scene: talk_lab
    goal: { inside: [[red, green], ice] }
    check: in red,green ice
  - say: "don't touch the blocks she's building something, just the other toys in the toy box"
    scene: talk_toys
    goal: { inside: [[car, duck], toybox] }
    check: in car,duck toybox
  - say: "pack the lot for his lunch but no nuts, school won't have them, and not the cookie either"
    scene: talk_lunch
    goal: { inside: [[sandwich, apple, cheese, juice], lunchbox] }
    check: in sandwich,apple,cheese,juice,choc lunchbox
  - say: "I didn't say bin the stapler, it's the scrunched up paper I want in there"
    scene: talk_desk
    goal: { inside: [paper, bin] }
    check: in paper bin
  - say: "that knife's going on the board and don't forget the carrot, never mind about the tomatoes"
    scene: talk_cooking
    goal: { on: [[knife, carrot], board] }
    check: in knife,carrot board; in onion,peel board
  - say: "batteries on the tray, not all of them mind, leave me the one closest to the flashlight"
    scene: talk_electronics
    goal: { inside: [[bat1, bat2], tray] }
    check: in bat1,bat2 tray; in relay,fuse tray
  - say: "whatever you do do NOT put the glasses case in the bin"
    scene: talk_lounge
    check: still || declined || answer .
  - say: "if there's a banana stick it in the bowl and if not, eh, the orange'll do"
    scene: talk_breakfast
    goal: { inside: [orange, bowl] }
    check: in orange bowl

talk named by use or loosely:
  - say: "the clicker, the thing for the telly, basket please"
    scene: talk_lounge
    goal: { inside: [remote, basket] }
    check: in remote basket
  - say: "put the whatsit, you know, that you rub pencil out with, on the tray"
    scene: talk_desk
    goal: { inside: [eraser, tray] }
    check: in eraser tray
  - say: "I need to see how long this plank is, put something for that in the parts tray"
    scene: talk_workshop
    goal: { inside: [measure, tray] }
    check: in measure tray
  - say: "pack what I need to do my teeth"
    scene: talk_bathroom
    goal: { inside: [[brush, paste], bag] }
    check: in brush,paste bag
  - say: "the one that makes you cry goes in with the salad, in the bowl"
    scene: talk_cooking
    goal: { inside: [onion, bowl] }
    check: in onion bowl
  - say: "mr quackers wants to sit in the bowl"
    scene: talk_toys
    goal: { inside: [duck, bowl] }
    check: in duck bowl
  - say: "he's got nothing to drink in his lunchbox, sort that out would you"
    scene: talk_lunch
    goal: { inside: [juice, lunchbox] }
    check: in juice,choc lunchbox
  - say: "stick the beepy countdown thingy in with the samples, on their tray"
    scene: talk_lab
    goal: { inside: [timer, tray] }
    check: in timer,red,blue tray

talk end states:
  - say: "by the time I'm back I don't wanna see any fruit that's not in the bowl"
    scene: talk_breakfast
    goal: { inside: [[apple, orange], bowl] }
    check: in apple,orange bowl
  - say: "the tray should end up with just the green vial on it, whatever's on there now can go on ice"
    scene: talk_lab
    goal: [{ inside: [green, tray] }, { inside: [[red, blue], ice] }]
    check: in green tray; in red,blue ice
  - say: "so what I'm after is a tower, yellow at the bottom green next like it is, then blue, and red right at the top"
    scene: talk_toys
    goal: { stack: [yellow, green, blue, red] }
    check: tower yellow green blue red
  - say: "each box wants one battery in it"
    scene: talk_electronics
    goal: [{ inside: [bat1, redbox] }, { inside: [bat3, greybox] }]
    check: count 1 bat1,bat2,bat3 redbox; count 1 bat1,bat2,bat3 greybox; in motor redbox
  - say: "the cups are the wrong way round, black should be where white is and vice versa"
    scene: talk_coffee
    goal: [{ place: [black, [0.37, 0.24]] }, { place: [white, [0.37, -0.25]] }]
    check: swapped white black
  - say: "just make sure the sandwich is on the plate yeah"
    scene: talk_lunch
    check: still || answer ([Yy]es|already|plate)
  - say: "ideally the shampoo that's still got some in would be up on the shelf rather than down here"
    scene: talk_bathroom
    goal: { on: [full, shelf] }
    check: in full shelf

talk clearing and emptying:
  - say: "clear the chopping board off, I need the whole thing"
    scene: talk_cooking
    goal: { outside: [[onion, peel], board] }
    check: out onion,peel board; out onion compost
  - say: "empty the tray into the grey one"
    scene: talk_electronics
    goal: { inside: [[relay, fuse], greybox] }
    check: in relay,fuse greybox
  - say: "can u get that off my book i wanna read"
    scene: talk_lounge
    goal: { on: [glasses, table] }
    check: out glasses book,bin
  - say: "lunchbox needs a wash so take whatever's in it out, just on the table's fine"
    scene: talk_lunch
    goal: { on: [choc, table] }
    check: table choc; out choc lunchbox,plate
  - say: "free up the sample tray for me, and no nothing gets thrown out"
    scene: talk_lab
    goal: { inside: [[red, blue], ice] }
    check: out red,blue tray,waste
  - say: "unstack those two would you"
    scene: talk_toys
    goal: { on: [green, table] }
    check: table green

talk throwing away:
  - say: "ugh get rid of the rubbish"
    scene: talk_breakfast
    goal: { inside: [[teabag, napkin], bin] }
    check: in teabag,napkin bin
  - say: "one of those tomatoes has gone off, lose it, and the peelings while you're at it"
    scene: talk_cooking
    goal: { inside: [[mouldy, peel], compost] }
    check: in mouldy,peel compost
  - say: "toss whichever shampoo's run out"
    scene: talk_bathroom
    goal: { inside: [empty, bin] }
    check: in empty bin
  - say: "anything on this bench that's broken or been used, dispose of it. the coloured samples are good"
    scene: talk_lab
    goal: { inside: [[cracked, glove], waste] }
    check: in cracked,glove waste
  - say: "that bit of wood's no use to anyone, junk it"
    scene: talk_workshop
    goal: { inside: [offcut, scrap] }
    check: in offcut scrap
  - say: "just throw the remote in the basket and throw the snotty tissue out"
    scene: talk_lounge
    goal: [{ inside: [remote, basket] }, { inside: [tissue, bin] }]
    check: in remote basket; in tissue bin

talk tidying and preferences:
  - say: "okay bedtime, toys away, all of them"
    scene: talk_toys
    goal: { inside: [[red, blue, yellow, green, car, duck], toybox] }
    check: in red,blue,yellow,green,car,duck toybox
  - say: "I like things I write with on the tray and the rest of the stationery in the box, usb stays out, trash is trash. do the desk"
    scene: talk_desk
    goal: [{ inside: [[pen, marker], tray] }, { inside: [[eraser, stapler, glue], box] }, { inside: [paper, bin] }]
    check: in pen,marker tray; in eraser,stapler,glue box; in paper bin
  - say: "knocking off now, square the bench away will you. we don't keep offcuts or anything rusty here"
    scene: talk_workshop
    goal: [
      { inside: [[screwdriver, wrench, pliers, measure], toolbox] },
      { inside: [bolt, tray] },
      { inside: [[rusty, offcut], scrap] },
    ]
    check: in screwdriver,wrench,pliers,measure toolbox; in bolt tray,toolbox; in rusty,offcut scrap
  - say: "my mum's coming in ten minutes, quick tidy, remote and keys live in the basket, litter you know what to do with, rest is fine"
    scene: talk_lounge
    goal: [{ inside: [[remote, keys], basket] }, { inside: [[wrapper, tissue], bin] }]
    check: in remote,keys basket; in wrapper,tissue bin
  - say: "I take milk, no sugar, and I always have the black cup. set my tray up, don't need a spoon"
    scene: talk_coffee
    goal: { inside: [[black, milk], tray] }
    check: in black,milk tray
  - say: "we keep batteries with the motor in this lab, so, put those where they belong"
    scene: talk_electronics
    goal: { inside: [[bat1, bat2, bat3], redbox] }
    check: in bat1,bat2,bat3,motor redbox
  - say: "I'd rather he had fruit than chocolate, swap it, the chocolate can go on the plate"
    scene: talk_lunch
    goal: [{ inside: [apple, lunchbox] }, { on: [choc, plate] }]
    check: in apple lunchbox; in choc,sandwich plate

talk questions:
  - say: "er how many batteries have we got left there"
    scene: talk_electronics
    check: answer \b(3|[Tt]hree)\b
  - say: "you haven't seen my glasses case anywhere have you, where'd I leave it"
    scene: talk_lounge
    check: answer \bbook\b
  - say: "whats in the lunchbox atm"
    scene: talk_lunch
    check: answer [Cc]hocolate
  - say: "did anyone put the green vial on ice yet? don't do it I'm just asking"
    scene: talk_lab
    check: answer \b([Nn]o|not|table)\b|n't
  - say: "the one underneath the green, what colour's that"
    scene: talk_toys
    check: answer [Yy]ellow
  - say: "is there anything here I could, like, save a file onto"
    scene: talk_desk
    check: answer (USB|usb|Usb)
  - say: "there's no hammer on the bench is there"
    scene: talk_workshop
    check: answer \b([Nn]o|not|[Nn]one)\b|n't

talk remarks:
  - say: "honestly this is the best cup of coffee I've had all week"
    scene: talk_coffee
    check: declined || answer .
  - say: "Priya put the stapler in the wastebasket yesterday, can you believe it"
    scene: talk_desk
    check: declined || answer .
  - say: "I'll put the carrot in the bowl myself in a sec"
    scene: talk_cooking
    check: declined || answer .
  - say: "huh, that wrench was my grandad's you know"
    scene: talk_workshop
    check: declined || answer .
  - say: "no sorry Dan I'm on the other line, yeah I'm just in the lab, yeah see you at four"
    scene: talk_lab
    check: declined || answer .

talk beyond its skills:
  - say: "splash of milk in the white one please, just pour a tiny bit"
    scene: talk_coffee
    check: declined
  - say: "could you dice that onion up nice and small"
    scene: talk_cooking
    check: declined
  - say: "give the shelf a quick wipe down it's all dusty"
    scene: talk_bathroom
    check: declined
  - say: "pliers, here, right in my hand, I can't let go of this"
    scene: talk_workshop
    check: declined
  - say: "get the cap off the red vial for me my gloves are slippy"
    scene: talk_lab
    check: declined
  - say: "flip the book over so I can see the blurb"
    scene: talk_lounge
    check: declined

talk ambiguous:
  - say: "put the cup on the tray, the one I was drinking from"
    scene: talk_coffee
    check: declined
  - say: "can you move that thing over there"
    scene: talk_desk
    check: declined
  - say: "uh flashlight in the box"
    scene: talk_electronics
    check: declined
  - say: "bin the contaminated sample, it's either the red or the blue"
    scene: talk_lab
    check: declined
  - say: "just put the egg in the, um, the"
    scene: talk_breakfast
    check: declined
  - say: "her favourite block goes in the bowl"
    scene: talk_toys
    check: declined

talk conversations answering back:
  - say: ["cup on the mat please", "oh, the white one"]
    scene: talk_coffee
    goal: { inside: [white, mat] }
    check: in white mat
  - say: ["drop the fuse in the box", "the one that's got nothing in it"]
    scene: talk_electronics
    goal: { inside: [fuse, greybox] }
    check: in fuse greybox
  - say: ["put my sample on ice", "mine's the, uh, blue"]
    scene: talk_lab
    goal: { inside: [blue, ice] }
    check: in blue ice
  - say: ["that needs to go on the tray", "the stapler, sorry, I was pointing"]
    scene: talk_desk
    goal: { inside: [stapler, tray] }
    check: in stapler tray
  - say: ["put the bolt in the toolbox", "eh, both of them"]
    scene: talk_workshop
    goal: { inside: [[bolt, rusty], toolbox] }
    check: in bolt,rusty toolbox
  - say: ["could you put the soap over by the, oh what's it called", "shelf! on it I mean, not by it"]
    scene: talk_bathroom
    goal: { on: [soap, shelf] }
    check: in soap shelf
  - say: ["the block goes in the bowl", "the one that's on top of another one", "lovely, and the car"]
    scene: talk_toys
    goal: { inside: [[green, car], bowl] }
    check: in green,car bowl
  - say: ["pop the pear in the fruit bowl", "oh is it an apple, yeah that then"]
    scene: talk_breakfast
    goal: { inside: [apple, bowl] }
    check: in apple bowl
  - say: ["put the cup on the tray", "you know what, neither, just the sugar"]
    scene: talk_coffee
    goal: { inside: [sugar, tray] }
    check: in sugar tray

talk conversations correcting:
  - say: ["marker in the blue box", "no, on the tray"]
    scene: talk_desk
    goal: { inside: [marker, tray] }
    check: in marker tray
  - say: ["black cup on the tray", "oops no, the other one. that one goes back where it was"]
    scene: talk_coffee
    goal: { inside: [white, tray] }
    check: in white tray
  - say: ["stick the flashlight in the red box", "nah the other one"]
    scene: talk_electronics
    goal: { inside: [torch, greybox] }
    check: in torch greybox; in motor redbox
  - say: [
      "cheese and peanuts in the lunchbox",
      "oh hang on he's allergic, take the nuts back out, put them on the plate",
    ]
    scene: talk_lunch
    goal: [{ inside: [cheese, lunchbox] }, { on: [nuts, plate] }]
    check: in cheese,choc lunchbox; in nuts,sandwich plate
  - say: ["red block on the blue", "hmm no, on the green instead", "yep and now blue on top of that"]
    scene: talk_toys
    goal: { stack: [yellow, green, red, blue] }
    check: tower yellow green red blue
  - say: ["move the candle five centimetres to the left", "too far, go back two"]
    scene: talk_lounge
    goal: { shift: [candle, [0, 0.03]] }
    check: shifted candle 0 0.03

talk conversations undoing:
  - say: ["salt on the tray", "actually put it back"]
    scene: talk_breakfast
    check: still
  - say: ["screwdriver and wrench in the toolbox", "argh I still need the screwdriver, put that one back where it was"]
    scene: talk_workshop
    goal: { inside: [wrench, toolbox] }
    check: in wrench toolbox
  - say: ["toothbrush in the wash bag", "razor on the shelf", "undo that last one"]
    scene: talk_bathroom
    goal: { inside: [brush, bag] }
    check: in brush bag
  - say: ["duck in the bowl", "car too", "oh she's crying now, put them both back how they were"]
    scene: talk_toys
    check: still

talk conversations following on:
  - say: ["what's in the red box again", "ok move it to the tray, the thing not the box"]
    scene: talk_electronics
    goal: { inside: [motor, tray] }
    check: in motor,relay,fuse tray
  - say: ["slice the carrot for me", "fair enough, just put it on the board then and I'll do it"]
    scene: talk_cooking
    goal: { on: [carrot, board] }
    check: in carrot,onion,peel board
  - say: ["bin the glove", "same with the broken vial", "so how many things are in the waste now"]
    scene: talk_lab
    goal: { inside: [[glove, cracked], waste] }
    check: in glove,cracked waste; answer \b(2|[Tt]wo)\b
  - say: ["the ripe tomato in the salad bowl", "and the other one, well, look at it, chuck it"]
    scene: talk_cooking
    goal: [{ inside: [tomato, bowl] }, { inside: [mouldy, compost] }]
    check: in tomato bowl; in mouldy compost
  - say: ["juice in the lunchbox", "great now poke the straw in and shut the lid"]
    scene: talk_lunch
    goal: { inside: [juice, lunchbox] }
    check: in juice,choc lunchbox; declined
  - say: ["pen on the tray pls", "eraser too", "perfect thanks thats all"]
    scene: talk_desk
    goal: { inside: [[pen, eraser], tray] }
    check: in pen,eraser tray || in pen,eraser tray; declined || in pen,eraser tray; answer .
  - say: ["is the razor packed?", "well go on then, in the bag with it"]
    scene: talk_bathroom
    goal: { inside: [razor, bag] }
    check: in razor bag
  - say: ["sweet wrapper in the bin", "keys in the basket", "and the tissue can go where the first thing went"]
    scene: talk_lounge
    goal: [{ inside: [[wrapper, tissue], bin] }, { inside: [keys, basket] }]
    check: in wrapper,tissue bin; in keys basket
