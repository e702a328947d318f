import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { temporaryFolder } from "../fixtures.ts";
import { afford, pythonWith, run } from "./programs.ts";

const PARSE = "import sys, pddl; print(*sorted(a.name for a in pddl.parse_domain(sys.argv[1]).actions))";

Deno.test("a real parser accepts the exported domain, whatever the lab's words are", async () => {
  using home = temporaryFolder();
  const [file, domain] = ["skills.yaml", "domain.pddl"].map((name) => join(home.path, name));
  const skill = (name, does, more) => ({ name, does, action: "/lab/do", type: "lab/action/Do", ...more });
  const skills = [
    skill("and", "warm {théière} (gently); on {Object}", {
      kinds: { théière: ["tea pot", "茶壶"] },
      needs: { théière: ["half full"] },
      makes: { Object: ["热"] },
    }),
    skill("And", "wait", { action: "/lab/wait" }),
  ];
  writeFileSync(file, JSON.stringify({ facts: [["half full", "half-full"], ["热", "冷"]], skills }));
  assert.equal((await afford(["skills", "--skills", file, "--pddl", domain], { AFFORD_HOME: home.path })).code, 0);
  const { stdout, stderr } = await run([await pythonWith("pddl", ["pddl"]), "-c", PARSE, domain]);
  assert.equal(stdout.trim(), "and-2 and-3", stderr);
});
