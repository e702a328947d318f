/** Not that of "it would be great if", "if you can" or "if it's no trouble", though that of "if you see". */
const CONDITIONAL_IF = new RegExp(
  String.raw`(?<!(great|nice|help|helpful|good|grateful|mind|(love|appreciate) it) )\bif\b` +
    String
      .raw`(?! you(?! (can )?(see|find|spot|notice|have an? ))| possible| (that|it)(.?s| is) (ok|al|no|fine)| ne[ce])`,
);

/**
 * Words that change what is asked for, each with the traces that it may leave in the JSON of a reply. Both are matched
 * in lower case. A reply with no trace of one is asked for again, after the examples that have that word.
 */
// deno-fmt-ignore
export const KEYWORDS: readonly (readonly [said: RegExp, trace: RegExp])[] = [
  // Arrangements
  [/\b(stack|tower|pile)\b/, /stack|"on"|under|pyramid|"out of"|tower|pile/],
  [/\bpyramid\b/, /"shape":"pyramid"|"across"|"on":"[^"]*( and |two |2 |both )/],
  [/\ba (circle|ring|triangle|square)\b/, /"shape"|"around"/],
  [/\b(row|line)\b/, /"shape"|"between"/],
  [/\b(row|line)\b.*\b(near|front|far|back)\b.* to .*\b(far|back|near|front)\b/, /vertical|diagonal|top to|bottom to/],
  [/\b(letter|spell)\b/, /"shape":"other"/],
  [/\bdiagonal/, /diagonal|(top|bottom) (left|right)|opposite/],
  [/\balternat\w+/, /alternat|block, .*block, .*block, /],
  [/\b(by|order of) size\b|\b(small|bigg|larg)er (as|toward)/, /"order"|"per"|size/],
  [/\b(unstack|dismantle)\b/, /"out of"|table/],

  // Places and directions
  [/(?<!nothing in )\bbetween\b/, /between|across|swap|separate|away|"on":"[^"]* and |"stack"|different/],
  [/\b(around|surround)\b(?! \d)/, /around|circle|swap|near|next to/],
  [/(?<!is |are |s |be |thing )\bleft(most)?\b(?! alone| over)/, /left|first|horizontal|diagonal/],
  [/\bright(most)?\b(?! now| away| on| next| in| beside| behind| there| bowl| zone| place)/, /right|first|horizontal|diagonal/],
  [/\bbehind\b/, /behind|top/],
  [/\bin front\b/, /front|bottom/],
  [/\bcorners?\b/, /corner|(top|bottom) (left|right)|diagonal/],
  [/\b(on|to|at|along) the (top|bottom|far|near|front|back) (edge|side)\b(?! of the (?!table))/, /top|bottom|far|near|front|back|vertical/],
  [/\b(in|to|at) the (cent(er|re)|middle)( of the table)?\W*$/, /cent(er|re)|middle|"order"|between|around|pyramid/],
  [/\b(towards?|closer to) (the robot|you|me)\b/, /backward|bottom/],
  [/\btowards? the (bottom|near)\b/, /backward|bottom|near/],
  [/\btowards? the (top|far)\b/, /forward|top|far/],
  [/\baway from (the robot|you|me)\b/, /forward|top/],
  [/\b(take|lift|get|remove|pull|move)\b.* (off|out of) (?!.* (on|onto|in|into|to) )/, /"out of"|table/],

  // Which objects, and how many
  [/\b(closest|nearest)\b/, /closest|near|bottom|front/],
  [/\b(farthest|furthest)\b/, /f[au]r|top|opposite|most/],
  [/\b(big+|large?|small)(er|est)?\b(?! pyramid| tower| circle| amount| distance| bit)/, /big|large|small|size/],
  [/\b(except|excluding|other than)\b/, /except|not|non|other/],
  [/\b(don'?t|do not|never) (move|touch|put|place|stack)\b/, /except|not|non|mismatch/],
  [/(?<!leave |leave the )\b(others|other ones|remaining|remainder|the rest)\b/, /other|rest|remain|except|not|non|"stack"/],
  [/\bnothing (else|but)\b/, /"out of"/],
  [/\bmismatch\w*|\bdifferent(ly)?[ -]colou?r\w*/, /mismatch|different.*colou?r|"per"|alternat/],
  [/\b(same|own|matching) colou?r/, /match|same|own|"per"|"group"|"the (\w+) blocks?".*"the \1 /],
  [/\b(put|move|take|place|pack|grab|up|drop) (any )?one of the\b/, /"(an?|1|one|any) | or /],
  [/\b(either|or)\b(?! not| else| so\b| the other)/, / or |"if"|"a |except|not|non/],
  [/\b(per|apiece)\b/, /different|each|matching|"per"/],

  // Conditions, questions and follow-ups
  [CONDITIONAL_IF, /"(if|exists)"/],
  [/\bunless\b/, /"if":"(no |[^"]* not )|"else"/],
  [/\b(otherwise|if not)\b/, /"else"/],
  [/^where (is|are)\b/, /"where"/],
  [/(^|\) )(what(?! about| i\b)|which|how many)\b/, /"(count|exists|which|where|color of)"/],
  [/\b(any|some)thing (in|inside|on)\b/, /thing|object|holding|empty|covered/],
  [/\b(undo|revert|put (it|them|that) back)\b(?! in| on)/, /"undo"/],
];
