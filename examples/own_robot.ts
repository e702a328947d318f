// A Robot that needs no ROS. This one only keeps a table in memory; yours would talk to a camera and an arm.
import { intendedScene, reach, type Robot, type Scene, UNLIMITED_REACH, withSupports } from "@afford/afford";

let scene: Scene = {
  table: { height: 0, area: { min: [0.2, -0.3], max: [0.6, 0.3] } },
  time: 0,
  objects: withSupports(["red", "blue"].map((id, i) => ({
    id,
    label: `${id} block`,
    form: "solid",
    size: [0.04, 0.04, 0.04],
    pose: { position: [0.4, 0.2 * i, 0.02], yaw: 0 },
    sighting: "seen",
    seenAt: 0,
  }))),
};

const robot: Robot = {
  identity: { name: "paper arm", url: "", hardware: false },
  reach: UNLIMITED_REACH,
  rules: { never_move: ["red"] },
  observe: () => Promise.resolve(scene),
  execute(option) {
    console.log(`${option.object} to ${option.pose.position.map((metres) => metres.toFixed(2)).join(", ")}`);
    scene = intendedScene(scene, option);
    return Promise.resolve({ result: "released" });
  },
  stop: () => Promise.resolve({ confirmed: true }),
};

// The guard keeps the rules for any Robot, so of the two towers only one is planned.
const { status } = await reach({ stack: { label: "block" } }, { robot, yes: true });
console.log(status);
