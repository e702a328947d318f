/** What a large model is told of scenes and goals, over MCP or when it reads an instruction. */

export const SCENE_GUIDE = `Lengths are metres. \`position\` is an object's centre [x, y, z] and \`size\` its box, \
turned by \`yaw\` radians anticlockwise from above. The user stands at the robot's side and faces the same way, unless \
they say otherwise, so both have the same left and right. +x is away from the robot (far, back, behind, the \
top of the table), -x is toward it (near, front, bottom), +y is LEFT, -y is RIGHT, and z is up. So the leftmost object has \
the largest y. \`supports\` is what an object rests on or in, and is empty on the table. \`form\` is solid, container (things \
go inside) or zone (a flat mark). What is \`fixed\` never moves.`;

export const GOAL_GUIDE = `A goal describes the END STATE, not the moves. Name \
objects by their ids, and work out yourself which ones the user means. In [A, B], A moves and B stays; several \
objects go in a list of their own.
{"inside": [["a", "b"], "bowl"]}: a and b in a container or on a zone
{"on": ["a", "b"]}: a on b; {"on": ["a", "table"]} takes a down or out
{"stack": ["a", "b", "c"]}: a tower, BOTTOM FIRST
{"place": ["a", "top left corner"]} or {"place": ["a", [0.5, 0.1]]}: a region or a point
{"left_of": ["a", "b"]}, {"near": ["a", "b"]}, {"between": ["a", "b", "c"]}
{"row": ["a", "b", "c"], "direction": "left to right", "at": "bottom edge"}: a is leftmost; "top to bottom" puts a farthest
{"pyramid": ["a", "b", "c"]}: c across a and b, as in a bridge
{"shift": ["a", [0, 0.1]]}: 10 cm to the left; {"offset": ["a", "b", [0, -0.1]]}: 10 cm right of b's centre
[{"place": ["a", [xb, yb]]}, {"place": ["b", [xa, ya]]}]: a list holds together; this one swaps two
{"then": [GOAL, GOAL]}: only where the user asks for an order`;
