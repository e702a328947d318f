// A method of your own: it tries every pair of objects, and takes a move that reaches the goal.
//   deno task run --scene examples/scenes/table.yaml --goal "on: [blue, big]" --model none --method examples/own_method.ts
//   deno task eval objects --model none --seeds 2 --method examples/own_method.ts
import { goalHolds, intendedScene, type Method, restingPose } from "@afford/afford";

const oneMove: Method = ({ guard }) => ({
  plan(scene, goal) {
    const options = scene.objects.flatMap((object) =>
      scene.objects.filter((other) => other !== object).map((support) => ({
        object: object.id,
        pose: restingPose(scene.table, object, { point: support.pose.position, yaw: support.pose.yaw }, [support]),
        supports: [support.id],
      }))
    );
    const option = options.find((it) => !guard.check(scene, it) && goalHolds(goal, intendedScene(scene, it)));
    return Promise.resolve(
      option ? { steps: [{ scene, option }] } : { status: "failed", reason: "no one move will do" },
    );
  },
});

export default oneMove;
