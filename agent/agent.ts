import { addAbortListener } from "node:events";
import { Cancelled, FAILURE_CODES, Fault, InputError, messageOf, Stopped } from "../intents/errors.ts";
import { describeGoal, type Goal, objectsNamedBy } from "../intents/goals/goal.ts";
import type { GoalSpec } from "../intents/goals/spec.ts";
import { Guard } from "../intents/guard.ts";
import { parse, sourceOf } from "../intents/input/parse.ts";
import { NO_LAB_SKILLS } from "../intents/lab_skills.ts";
import { nameAll, surprisesIn } from "../intents/option.ts";
import type { Picture } from "../intents/photograph.ts";
import type { StopResult } from "../intents/ports.ts";
import { seeded } from "../intents/random.ts";
import { type Rules, rulesSchema } from "../intents/rules.ts";
import type { Id, Scene } from "../intents/scene.ts";
import { ActLoop, declined, type Ending, type Forecast } from "./act.ts";
import type { AgentEvent, Emit, Result, StepInWords } from "./events.ts";
import { emptyExperience } from "./experience/experience.ts";
import { FactLedger } from "./facts.ts";
import { type Preference, Preferences } from "./language/preferences.ts";
import { endedAs, type Turn } from "./language/turn.ts";
import { type Method, methodNamed } from "./methods/mod.ts";
import { ModelClient } from "./models/client.ts";
import { languageJudge } from "./models/questions.ts";
import { languageSkillJudge } from "./models/skill_questions.ts";
import { View } from "./naming/view.ts";
import { agentOptionsSchema, callOptionsSchema } from "./options.ts";
import type { AgentOptions, CallOptions, Memory, Renaming } from "./options.ts";
import { failed, type Plan } from "./planner.ts";
import { asSkills } from "./skills/lab.ts";
import { SKILLS } from "./skills/mod.ts";
import { type Interpretation, type Interpreter, interpreterOf, type Task } from "./task.ts";
import { withUnaccounted } from "./unaccounted.ts";

/** How a task would go: its steps and its scene are planned, and nothing has moved. `execute` carries it out. */
export interface Proposal extends Result<StepInWords> {
  /** How search came by the steps, if there was a plan. */
  readonly plan?: Plan;
  /** Where objects are found in pictures: the camera's, with what the steps move marked. */
  readonly picture?: Picture;
}

/** How many instructions a later one can refer to, or undo. */
const TURNS_KEPT = 100;

/**
 * One robot, one model and one method, for any number of tasks, one at a time. Faults and stops are results; only bad
 * input is thrown, as an `InputError`.
 */
export class Agent {
  readonly #options: AgentOptions;
  readonly #method: Method;
  readonly #memory: Memory;
  readonly #llm: ModelClient | undefined;
  readonly #vision: ModelClient | undefined;
  readonly #view: View;
  readonly #facts = new FactLedger();
  readonly #listeners = new Set<Emit>();
  readonly #history: Turn[] = [];
  readonly #preferences: Preferences;
  readonly #proposals = new WeakMap<
    Proposal,
    { task: Task; scene: Scene; meaning: Interpretation; plan: Plan | undefined }
  >();
  #stop = new AbortController();
  #stops = 0;
  #isBusy = false;

  /** Connects to nothing, and moves nothing. */
  constructor(options: AgentOptions) {
    parse(agentOptionsSchema, sourceOf(options, "options"));
    const { robot, identify, model, visionModel, method, intents = [], onEvent } = options;
    this.#options = options;
    this.#method = typeof method === "function" ? method : methodNamed(method);
    this.#memory = options.memory ?? { experience: emptyExperience(), replies: new Map() };
    this.#preferences = new Preferences(this.#memory.preferences);
    const client = { cache: this.#memory.replies, emit: this.#emit };
    this.#llm = model && "complete" in model ? new ModelClient(model, client) : undefined;
    if (visionModel && !visionModel.supports?.images) {
      throw new InputError(`${visionModel.identity.name} cannot see images. Choose a vision model to name objects.`, {
        code: "model_unavailable",
      });
    }
    if (visionModel) this.#vision = new ModelClient(visionModel, client);
    else if (visionModel !== false && this.#llm?.model.supports?.images) this.#vision = this.#llm;
    this.#view = new View({ robot, identify, vision: this.#vision, store: this.#memory.names, emit: this.#emit });
    if (intents.length > 0 && !this.#llm) {
      throw new InputError("Only a language model can apply intents. Give one as `model`.", {
        code: "model_unavailable",
      });
    }
    if (onEvent) this.#listeners.add(onEvent);
  }

  /** Tells a listener all that happens, until what this returns is disposed of. */
  subscribe(listener: Emit): Disposable {
    this.#listeners.add(listener);
    return { [Symbol.dispose]: () => this.#listeners.delete(listener) };
  }

  /** The table as it is now. The arm does not move, even if it hides something. Throws a `Fault` or `Stopped`. */
  async observe(options: CallOptions = {}): Promise<Scene> {
    using call = this.#call(options);
    return await (await this.#loopFor(call.signal)).observe();
  }

  /** Takes a person's word on an object that was found in pictures, by its id in the last scene. `memory` keeps it. */
  async rename(id: Id, renaming: Renaming, options: CallOptions = {}): Promise<void> {
    using call = this.#call(options);
    await (await this.#view.requireNaming(call.signal)).rename(id, renaming, call.signal);
  }

  /** Drops all that people have said of an object. */
  async forget(id: Id, options: CallOptions = {}): Promise<void> {
    using call = this.#call(options);
    await (await this.#view.requireNaming(call.signal)).forget(id, call.signal);
  }

  /** Where people have said that things belong, for tidying. `memory` keeps it. */
  preferences(): Promise<readonly Preference[]> {
    return this.#preferences.list();
  }

  /** Drops the preference for some things, as `preferences` words them. Gives whether there was one. */
  async forgetPreference(things: string): Promise<boolean> {
    return await this.#preferences.forget([things]) > 0;
  }

  /**
   * Has a local model read ahead, so that the next instruction is understood sooner. It need not be awaited, and a task
   * may begin meanwhile. Whatever goes wrong is left for that task to meet.
   */
  async warmUp({ signal = new AbortController().signal }: CallOptions = {}): Promise<void> {
    if (!this.#llm?.model.prefill) return;
    const { warmUp } = await import("./language/warm_up.ts");
    // Its own client, so that no task reports or counts these calls.
    await warmUp(new ModelClient(this.#llm.model, { cache: this.#memory.replies }), signal).catch(() => {});
  }

  /** Finds how a task would be done, and moves nothing. */
  async plan(task: Task, options: CallOptions = {}): Promise<Proposal> {
    const interpret = await interpreterOf(task, this.#llm, this.#history, this.#preferences);
    let start: { scene: Scene; meaning: Interpretation } | undefined;
    const proposal = await this.#perform(options, { mayMove: false }, async (loop, scene) => {
      const meaning = await interpret(scene, loop);
      start = { scene, meaning };
      if ("status" in meaning) return meaning;
      return await loop.forecast(this.#announce(meaning.ground(loop.scene!), meaning.spec, loop.scene!), loop.scene!);
    });
    // A question to the user is kept for its answer. A plan enters the history only once it is carried out.
    if (start?.meaning.turn && "status" in start.meaning) {
      this.#remember(proposal, { ...start.meaning.turn, before: start.scene });
    }
    if (start) this.#proposals.set(proposal, { ...start, task, plan: proposal.plan });
    return proposal;
  }

  /** Carries out one of this agent's proposals, with approval. It is declined if the table has changed since. */
  async execute(proposal: Proposal, options: CallOptions = {}): Promise<Result> {
    const proposed = this.#proposals.get(proposal);
    if (!proposed) {
      throw new InputError("Only a proposal that this agent's `plan` gave for a table can be executed.", {
        code: "unknown_plan",
      });
    }
    const interpret = (scene: Scene) => {
      if ("instruction" in proposed.task) this.#emit({ type: "heard", instruction: proposed.task.instruction });
      const changed = nameAll(scene, surprisesIn(proposed.scene, scene));
      return changed
        ? declined(`the table has changed since this was planned (${changed}). Plan again`)
        : proposed.meaning;
    };
    return await this.#carryOut(interpret, options, proposed.plan);
  }

  /** Plans a task and carries it out, with approval. */
  async run(task: Task, options: CallOptions = {}): Promise<Result> {
    return await this.#carryOut(await interpreterOf(task, this.#llm, this.#history, this.#preferences), options);
  }

  /** Stops the arm now, and keeps it stopped until `resume`. On a profile's robot it is the stop of `afford stop`. */
  stop(reason = "Stopped"): Promise<StopResult> {
    const stopped = new Stopped(reason);
    const result = this.#options.robot.stop(stopped);
    this.#stops++;
    this.#stop.abort(stopped);
    return result;
  }

  /** Lifts a stop, as `afford resume` does. It is for a person to decide on. Nothing moves until the next task. */
  async resume(): Promise<void> {
    using _ = this.#call({});
    const stops = this.#stops;
    await this.#options.robot.resume?.();
    // A stop that came meanwhile stays.
    if (this.#stops === stops) this.#stop = new AbortController();
  }

  /**
   * Only evaluation overrides it, on a simulator of its own.
   * @internal
   */
  protected guardOf(rules: Rules): Guard {
    return new Guard(rules, this.#options.robot.reach);
  }

  async #carryOut(interpret: Interpreter, options: CallOptions, proposed?: Plan): Promise<Result> {
    let turn: Omit<Turn, "after"> | undefined, stated: readonly Preference[] = [];
    const result = await this.#perform(options, { mayMove: true }, async (loop, before) => {
      const meaning = await interpret(before, loop);
      turn = meaning.turn && { ...meaning.turn, before };
      if ("status" in meaning) return meaning;
      stated = meaning.preferences ?? [];
      const seen = loop.scene!;
      const first = meaning.ground(seen);
      const scene = await loop.askIfEmptied(first, seen);
      const goal = this.#announce(scene === seen ? first : meaning.ground(scene), meaning.spec, scene);
      turn ??= { gist: describeGoal(goal, scene), fate: "taken", mentions: [], anchors: [], undoes: false, before };
      const announce = (wider: Goal) => this.#announce(wider, meaning.spec, loop.scene!);
      const ending = await loop.run(goal, scene, scene === seen ? proposed : undefined);
      const { spec, goalIn = meaning.ground } = meaning;
      const whole = await withUnaccounted(ending, loop, { spec, goalIn, goal, scene, announce });
      return whole.status === "done" && meaning.note ? { reason: meaning.note, ...whole } : whole;
    }) as Result;
    if (turn) this.#remember(result, turn);
    if (result.status !== "done" && result.status !== "partial") return result;
    try {
      await this.#preferences.add(stated);
      return result;
    } catch (error) {
      const reason = [result.reason, `the preference was not kept: ${messageOf(error)}`].filter(Boolean).join("; ");
      return { ...result, reason };
    }
  }

  #remember(result: Proposal, turn: Omit<Turn, "after">): void {
    this.#history.push(endedAs(result, turn));
    if (this.#history.length > TURNS_KEPT) this.#history.shift();
  }

  /** All that every task has in common: the wiring, the first look, and the ending, however it comes. */
  async #perform(
    options: CallOptions,
    { mayMove }: { mayMove: boolean },
    work: (loop: ActLoop, first: Scene) => Promise<Forecast>,
  ): Promise<Proposal> {
    using call = this.#call(options);
    const calls = this.#calls;
    let loop: ActLoop | undefined, ending: Forecast & Pick<Interpretation, "turn">;
    try {
      loop = await this.#loopFor(call.signal);
      const first = await loop.firstLook({ mayMove });
      ending = "status" in first ? first : await work(loop, first);
    } catch (error) {
      ending = await this.#endingOn(error, loop?.options.signal ?? call.signal, { mayHaveMoved: mayMove && !!loop });
    } finally {
      if (mayMove && loop) this.#options.robot.endTask?.();
    }
    const { turn: _, plan, steps, scene, code, ...rest } = ending, llmCalls = this.#calls - calls;
    // A user's method may give no code, or one of its own.
    const verdict = {
      ...rest,
      ...rest.status === "failed" && { code: FAILURE_CODES.find((it) => it === code) ?? "no_plan" },
    };
    const done = { ...verdict, steps: loop?.steps ?? [], guardRefusals: loop?.refusals.length ?? 0, llmCalls };
    this.#emit({ type: "ended", result: { ...done, scene: loop?.scene } });
    const picture = !mayMove && loop?.scene && this.#view.naming?.pictureOf(steps?.map(({ option }) => option));
    return {
      ...done,
      scene: scene ?? loop?.scene,
      ...steps && { steps },
      ...plan && { plan },
      ...picture && { picture },
    };
  }

  get #calls(): number {
    return [...new Set([this.#llm, this.#vision])].reduce((sum, client) => sum + (client?.calls ?? 0), 0);
  }

  /** Beliefs, bans and random choices begin anew, so that earlier tasks affect this one only through `memory`. */
  async #loopFor(callSignal: AbortSignal): Promise<ActLoop> {
    const { robot, model, intents = [], seed = 0 } = this.#options, llm = this.#llm;
    callSignal.throwIfAborted();
    await robot.reconnect?.(callSignal);
    const guard = this.guardOf(parse(rulesSchema, sourceOf(robot.rules ?? {}, "rules")));
    const judge = model && "affords" in model ? model : llm && languageJudge(llm, intents);
    const { experience } = this.#memory, rng = seeded(seed, "search");
    const { labSkills = NO_LAB_SKILLS } = robot, skillJudge = llm && languageSkillJudge(llm);
    const skills = [...this.#options.skills ?? SKILLS, ...asSkills(labSkills)];
    this.#facts.beginTask(labSkills);
    const planner = this.#method({
      guard,
      skills,
      labSkills,
      llm,
      judge,
      skillJudge,
      sentences: intents,
      experience,
      rng,
    });
    const signal = AbortSignal.any([callSignal, robot.halted ?? callSignal]);
    const parts = { view: this.#view, facts: this.#facts, emit: this.#emit, planner, guard, experience, skills };
    return new ActLoop({ ...this.#options, ...this.#options.approve && { approve: this.#approve }, ...parts, signal });
  }

  /** Takes the agent for one call. Its signal aborts on a stop, and with `Cancelled` if the caller's does. */
  #call({ signal }: CallOptions): Disposable & { readonly signal: AbortSignal } {
    parse(callOptionsSchema, sourceOf({ signal }, "options"));
    if (this.#isBusy) {
      throw new InputError("The agent takes one call at a time. Await the last, or cancel it first.", { code: "busy" });
    }
    this.#isBusy = true;
    const cancel = new AbortController(), onAbort = () => cancel.abort(new Cancelled("Cancelled"));
    const listener = signal && addAbortListener(signal, onAbort);
    if (signal?.aborted) onAbort();
    return {
      signal: AbortSignal.any([this.#stop.signal, this.#options.signal ?? cancel.signal, cancel.signal]),
      [Symbol.dispose]: () => {
        listener?.[Symbol.dispose]();
        this.#isBusy = false;
      },
    };
  }

  #announce(goal: Goal, spec: GoalSpec | undefined, scene: Scene): Goal {
    const { robot, seed = 0 } = this.#options, words = describeGoal(goal, scene), objects = objectsNamedBy(goal);
    this.#memory.beginTask?.(words, seed);
    this.#emit({ type: "started", robot: robot.identity, ...spec && { goal: spec }, words, objects });
    return goal;
  }

  /** The ending after a fault, a stop or a cancel. The last two bring the arm to rest. Other errors are rethrown. */
  async #endingOn(error: unknown, signal: AbortSignal, { mayHaveMoved }: { mayHaveMoved: boolean }): Promise<Ending> {
    // A stop outranks a cancel that came before it.
    const cause = [this.#options.signal, signal].find((it) => it?.aborted)?.reason ?? error;
    if (cause instanceof Fault) return failed(cause.message, cause.code);
    if (!signal.aborted && !(error instanceof Stopped)) throw error;
    const stopped = cause instanceof Stopped ? cause : new Stopped("Stopped");
    if (!mayHaveMoved) return { status: "stopped", reason: stopped.message };
    const { confirmed } = await this.#options.robot.stop(stopped);
    const state = confirmed ? "the arm is at rest" : "the stop is UNCONFIRMED: use the emergency stop";
    return { status: "stopped", reason: `${stopped.message.replace(/\.$/, "")}; ${state}` };
  }

  /** Shows whoever approves a plan its picture. */
  readonly #approve: NonNullable<AgentOptions["approve"]> = (plan, robot, signal) => {
    const picture = this.#view.naming?.pictureOf(plan.steps.map(({ option }) => option));
    return this.#options.approve!(picture ? { ...plan, picture } : plan, robot, signal);
  };

  readonly #emit = (event: AgentEvent): void => this.#listeners.forEach((listener) => listener(event));
}
