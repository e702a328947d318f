import type { AgentOptions } from "../../agent/options.ts";
import type { Picture } from "../../intents/photograph.ts";
import type { RobotIdentity } from "../../intents/ports.ts";
import type { Scene } from "../../intents/scene.ts";
import type { StopSignals } from "../../system/signals.ts";
import { askLine, askYesOrNo, mayMove } from "../prompt.ts";

type Person = Pick<AgentOptions, "approve" | "ask" | "identify" | "onEvent">;

/** The person at the terminal, as an agent asks them. Pictures are saved as those of `robot`. */
export function personAtTerminal(robot: RobotIdentity, stops: StopSignals): Person {
  let scene: Scene | undefined;
  const pictures = () => import("./pictures.ts");
  const show = async (picture?: Picture) => picture && await (await pictures()).showPicture(picture, scene!, robot);
  return {
    onEvent(event) {
      if (event.type === "observed") scene = event.scene;
    },
    async approve({ picture }, identity, signal) {
      await show(picture);
      return await mayMove(identity, stops, signal);
    },
    ask: ({ words }, signal) => askYesOrNo(`${words} [y/n, or Enter if you do not know] `, stops, signal),
    async identify(question, signal) {
      await show(question.picture);
      return (await pictures()).askWhich(question, (words) => askLine(words, stops, { signal, fresh: true }));
    },
  };
}
