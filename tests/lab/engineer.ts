/** A lab engineer who follows docs/own_arm.md: real commands, an editor, and a hand on the simulated arm. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { type Document, parseDocument } from "yaml";
import { cornersOf, type Point, topOf, type Vec3 } from "../../intents/geometry.ts";
import { between, type Rng } from "../../intents/random.ts";
import type { Scene } from "../../intents/scene.ts";
import { tagFrameOf } from "../../sim/settings.ts";
import type { Simulator } from "../../sim/simulator.ts";
import { affordCommand } from "../fixtures.ts";

/** The most by which a hand misses a spot: sideways on each axis, and upward. In metres. */
const UNSTEADINESS = { sideways: 0.002, upward: 0.001 };

/** Where a person puts the arm on a request of `calibrate`. They go by the real table, and never by the camera. */
export function handOn(sim: Simulator, rng: Rng): (request: string) => void {
  const touch = ([x, y]: Point, z: number) => {
    const { sideways, upward } = UNSTEADINESS, miss = () => between(rng, -sideways, sideways);
    sim.guide([x + miss(), y + miss(), z + between(rng, 0, upward)] satisfies Vec3);
  };
  return (request) => {
    const scene = sim.truth(), { height, area: { min, max } } = scene.table;
    const corner = Number(/corner (\d)/.exec(request)?.[1]) - 1;
    const [, id, name] = /top of (?:(\S+) \(|the )(.+?)\)?, near/.exec(request) ?? [];
    const label = /of 4 of (.+), going round/.exec(request)?.[1];
    if (name) {
      const object = scene.objects.find((it) => it.id === id) ?? scene.objects.find((it) => it.label === name)!;
      touch(object.pose.position, topOf(object));
    } else if (label) {
      const fixture = scene.objects.find((object) => object.label === label)!;
      touch(cornersOf(fixture)[corner]!, topOf(fixture));
    } else if (corner >= 0) touch(([min, [max[0], min[1]], max, [min[0], max[1]]] as Point[])[corner]!, height);
    else sim.guide("home");
  };
}

export class Engineer implements Disposable {
  readonly folder = Deno.makeTempDirSync({ prefix: "afford-lab-" });
  readonly profile = join(this.folder, "robot.yaml");
  readonly #layout: Scene;

  constructor(private readonly sim: Simulator, private readonly rng: Rng) {
    this.#layout = sim.truth();
  }

  /** Takes the arm home and sets the objects out, since a guided arm jumps to its spot and may knock one over. */
  setOut(): void {
    this.sim.guide("home");
    for (const { id, pose, fixed } of this.#layout.objects) if (!fixed) this.sim.move(id, pose);
  }

  /** Puts the objects in a wide ring, for when `calibrate` finds them too close together. */
  spreadOut(): void {
    const { objects, table: { area: { min, max } } } = this.#layout, turn = between(this.rng, 0, 2 * Math.PI);
    this.sim.guide("home");
    objects.filter(({ fixed }) => !fixed).forEach(({ id, pose }, index, { length }) => {
      const angle = turn + 2 * Math.PI * index / length;
      const at = (axis: 0 | 1, share: number) => min[axis] + (max[axis] - min[axis]) * (0.5 + 0.4 * share);
      this.sim.move(id, { ...pose, position: [at(0, Math.cos(angle)), at(1, Math.sin(angle)), pose.position[2]] });
    });
  }

  /** Runs a command, and does what it asks of a person. */
  async afford(...args: string[]): Promise<{ code: number; stdout: string; stderr: string }> {
    const [program, ...rest] = affordCommand(args), guide = handOn(this.sim, this.rng);
    const child = new Deno.Command(program, {
      args: rest,
      env: { AFFORD_HOME: join(this.folder, "home"), NO_COLOR: "1" },
      stdin: "piped",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
    const stdout = new Response(child.stdout).text(), keys = child.stdin.getWriter(), said: string[] = [];
    for await (const line of createInterface({ input: Readable.from(child.stderr) })) {
      if (said.push(line) === 500) child.kill();
      assert.ok(said.length < 500, `afford ${args[0]} does not end: ${line}`);
      if (!line.endsWith("then press Enter.")) continue;
      if (line.startsWith("Spread")) this.setOut();
      else if (line.startsWith("Move the objects")) this.spreadOut();
      else guide(line);
      await keys.write(new TextEncoder().encode("\n"));
    }
    await keys.close();
    return { code: (await child.status).code, stdout: await stdout, stderr: said.join("\n") };
  }

  /** As `afford`, for a command on the profile that must succeed. Gives its standard output. */
  async must(command: string, ...args: string[]): Promise<string> {
    const { code, stdout, stderr } = await this.afford(
      command,
      ...args,
      command === "init" ? "--save" : "--robot",
      this.profile,
    );
    assert.equal(code, 0, `${command} failed:\n${stdout}${stderr}`);
    return stdout;
  }

  edit(change: (profile: Document) => void): void {
    const profile = parseDocument(Deno.readTextFileSync(this.profile));
    change(profile);
    Deno.writeTextFileSync(this.profile, profile.toString({ lineWidth: 0 }));
  }

  /** Says what is under each tag, as a ruler tells, and accepts what `init` found of the tool, home and obstacles. */
  fillIn(): void {
    const tags = this.sim.truth().objects.flatMap(({ id, label, size, fixed }, index) =>
      fixed ? [] : [{ frame: tagFrameOf(index), id, label, size }]
    );
    this.edit((profile) => {
      const { unmeasured } = profile.toJS();
      profile.setIn(["perception", "tags"], tags);
      const settled = ["perception.tags", "tool_offset", "home", "obstacles"];
      profile.set("unmeasured", unmeasured.filter((key: string) => !settled.includes(key)));
    });
  }

  [Symbol.dispose](): void {
    Deno.removeSync(this.folder, { recursive: true });
  }
}
