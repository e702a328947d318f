import { createSocket } from "node:dgram";
import { once } from "node:events";
import { InputError } from "../../intents/errors.ts";

/** The highest ids, which labs seldom use. Their ports lie above those that Linux hands out. */
const DOMAINS = Array.from({ length: 18 }, (_, index) => 232 - index);

/** DDS derives its ports from the domain's id. The first node on a machine listens on this one. */
export const firstPortOf = (domain: number): number => 7410 + 250 * domain;

/** A ROS domain that neither the user's shell, nor a running node, nor another afford on this machine uses. */
export async function claimDomain(usersOwn = Number(Deno.env.get("ROS_DOMAIN_ID"))) {
  for (const id of DOMAINS) {
    if (id === usersOwn || !await isFreeForUdp(firstPortOf(id))) continue;
    try {
      // DDS leaves the TCP port of that number alone, so it serves as a lock.
      const lock = Deno.listen({ hostname: "127.0.0.1", port: firstPortOf(id) });
      return { id, [Symbol.dispose]: () => lock.close() };
    } catch (error) {
      if (!(error instanceof Deno.errors.AddrInUse)) throw error;
    }
  }
  throw new InputError(`ROS domains ${DOMAINS.at(-1)} to ${DOMAINS[0]} are all in use. End a program that uses one.`);
}

async function isFreeForUdp(port: number): Promise<boolean> {
  const socket = createSocket("udp4").bind(port, "127.0.0.1");
  const isFree = await once(socket, "listening").then(() => true, () => false);
  await new Promise<void>((closed) => socket.close(closed));
  return isFree;
}
