import assert from "node:assert/strict";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { claimDomain, firstPortOf } from "./domain.ts";

Deno.test("a domain is not one that is claimed, that the user has set, or that a node listens in", async () => {
  using first = await claimDomain();
  using second = await claimDomain(first.id - 1);
  assert.ok(second.id < first.id - 1);

  const node = createSocket("udp4").bind(firstPortOf(first.id - 1), "127.0.0.1");
  await once(node, "listening");
  using third = await claimDomain();
  await new Promise((closed) => node.close(closed));
  assert.ok(third.id < second.id);
});
