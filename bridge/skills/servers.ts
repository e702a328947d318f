import type { Timeout } from "../../system/waiters.ts";
import type { Profile } from "../profile/profile.ts";
import { awaitServer } from "../rosbridge/action_server.ts";
import type { RosbridgeConnection } from "../rosbridge/connection.ts";

/** A sentence that says so, if some of a profile's skills have no server, or one of another type. No goal is sent. */
export async function faultOfSkillServers(
  ros: RosbridgeConnection,
  { skills, timeouts }: Profile,
  signal: AbortSignal,
): Promise<string | undefined> {
  const served = await Promise.all(skills.map(({ action }) => awaitServer(ros, action, timeouts, signal)));
  const missing = skills.filter((_, i) => !served[i]).map(({ name, action }) => `${action} (the skill ${name})`);
  if (missing.length > 0) {
    return `Nothing serves ${missing.join(", ")}. Start the server, or correct the skill's \`action\`.`;
  }
  const types = await Promise.all(skills.map(({ action }) => typeOf(ros, action, { seconds: timeouts.link, signal })));
  for (const [i, { name, action, type }] of skills.entries()) {
    if ((types[i] ?? type) === type) continue;
    return `The skill ${name}: ${action} is of the type ${types[i]}, and not ${type}. Correct \`type\`.`;
  }
}

/** A bridge looks up a service's type itself, and names it when it refuses a request. That needs no rosapi. */
async function typeOf(ros: RosbridgeConnection, action: string, timeout: Timeout): Promise<string | undefined> {
  const request = ros.request(`${action}/_action/get_result`, { no_such_field: true });
  const reply = await ros.until(() => request.answer, timeout);
  if (reply?.served !== false) return undefined;
  const [, folder, name] = /(\w+)\/(?:action\/)?(\w+)_GetResult/.exec(reply.reason) ?? [];
  return name && `${folder}/action/${name}`;
}
