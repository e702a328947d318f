import { storageFault } from "../../../system/file_errors.ts";
import { DATABASE } from "./database.ts";
import type { Answer, DatabaseRequest } from "./thread.ts";

const scope = self as unknown as {
  onmessage(event: MessageEvent<DatabaseRequest>): void;
  postMessage(answer: Answer): void;
};

scope.onmessage = ({ data: { id, name, path, args } }) => {
  try {
    scope.postMessage({ id, value: Reflect.apply(DATABASE[name], undefined, [path, ...args]) });
  } catch (error) {
    scope.postMessage({ id, problem: storageFault(path, error).problem });
  }
};
