import { isDeepStrictEqual } from "node:util";
import type { Agent } from "../../agent/agent.ts";
import type { AgentEvent } from "../../agent/events.ts";
import type { RosRobot } from "../../bridge/robot.ts";
import { Fault, InputError, messageOf } from "../../intents/errors.ts";
import type { Picture } from "../../intents/photograph.ts";
import type { StopResult } from "../../intents/ports.ts";
import { lookJson } from "../lab/look_json.ts";
import { contractOf, contractOfError } from "../task/ending.ts";
import type { Session } from "../task/session.ts";
import { RequestRefused } from "./errors.ts";
import { SERVICE_LIMITS } from "./limits.ts";
import type { Operator } from "./operator.ts";
import { changesOn, cutShort } from "./progress.ts";
import type { Recordings } from "./recordings.ts";
import { type Records, warn } from "./records.ts";
import { type TaskRequest, type Work, workOf } from "./requests.ts";
import type { HealthJson, ServiceEvent, TaskJson } from "./schemas.ts";
import { Supervisor } from "./supervisor.ts";

export interface ServiceParts {
  readonly session: Session;
  readonly operator: Operator;
  readonly records: Records;
  readonly recordings?: Recordings | undefined;
  /** Plans are approved beforehand. */
  readonly yes: boolean;
  /** Whether a page is open. */
  isWatched(): boolean;
}

type Changes = Partial<TaskJson>;

/** A task that has not ended. */
interface Job {
  readonly id: string;
  readonly work: Work;
  readonly cancel: AbortController;
  readonly ended: PromiseWithResolvers<TaskJson>;
}

const NOTHING_YET = { steps: [], llmCalls: 0, guardRefusals: 0, seconds: 0, objects: [], reasons: [] };

/** A queue of tasks for one arm, which HTTP, MCP and the operator's page share. */
export class Service implements AsyncDisposable {
  readonly operator: Operator;
  readonly #supervisor: Supervisor;
  readonly #listeners = new Set<(event: ServiceEvent) => void>();
  readonly #jobs = new Map<string, Job>();
  readonly #queue = new Set<Job>();
  #running: Job | undefined;
  #admissions: Promise<unknown> = Promise.resolve();
  #modelFault: string | undefined;
  #toldHealth: HealthJson | undefined;
  readonly #closed = new AbortController();

  constructor(private readonly parts: ServiceParts) {
    this.operator = parts.operator;
    this.operator.onQuestion = (question) => {
      this.#update({ question, status: question ? "awaiting_approval" : "running" });
      this.#onChange();
    };
    this.#supervisor = new Supervisor(parts.session, { isWatched: parts.isWatched, onChange: () => this.#onChange() });
    parts.session.agent.subscribe((event) => this.#follow(event));
  }

  get health(): HealthJson {
    const { session: { robot, model }, yes, recordings } = this.parts;
    return {
      ...this.#supervisor.state,
      robot: robot.identity,
      model: model && { name: model.name, fault: this.#modelFault },
      approval: yes ? "automatic" : "operator",
      running: this.#running?.id,
      queued: this.#queue.size,
      question: this.operator.question,
      recordings: recordings?.usage,
    };
  }

  /** Oldest first. */
  get tasks(): TaskJson[] {
    return this.parts.records.all;
  }

  task(id: string): TaskJson {
    const task = this.parts.records.get(id);
    if (task) return task;
    throw new RequestRefused("not_found", `There is no such task. The last ${SERVICE_LIMITS.pastTasks} are kept.`);
  }

  /** A task's record once it has ended. */
  async ended(id: string): Promise<TaskJson> {
    return await this.#jobs.get(id)?.ended.promise ?? this.task(id);
  }

  /** The listener must return at once, and must not throw. */
  subscribe(listener: (event: ServiceEvent) => void): Disposable {
    this.#listeners.add(listener);
    return { [Symbol.dispose]: () => this.#listeners.delete(listener) };
  }

  /** Queues a task, once its record is stored. A `key` that was given before gives the task that it was given for. */
  async submit(request: TaskRequest, key?: string): Promise<TaskJson> {
    const work = await workOf(request, this.parts.session.model !== undefined), { proposal: _, ...asked } = request;
    // One at a time, so that a retry finds the task even while its record is being written.
    const admission = this.#admissions.then(() => this.#repeatOf(asked, key) ?? this.#admit(asked, key, work));
    this.#admissions = admission.catch(() => {});
    return await admission;
  }

  /** Ends a task, and brings the arm to rest if it moves for it. No stop is set, and the next task begins. */
  cancel(id: string): Promise<TaskJson> {
    const job = this.#jobs.get(id);
    if (job && this.#queue.has(job)) this.#drop(job, "Cancelled");
    job?.cancel.abort();
    return this.ended(id);
  }

  /** Stops the arm at once, and ends every task. Until `resume`, each new one ends as `stopped`. */
  stop(by: string): Promise<StopResult> {
    return this.#supervisor.stop(`Stopped by ${by}`);
  }

  /** Only a person may ask for this. Nothing moves until the next task. */
  resume(): Promise<void> {
    return this.#supervisor.resume();
  }

  get isIdle(): boolean {
    return this.#running === undefined && this.#queue.size === 0;
  }

  /** The table as `look --json` prints it, with the camera's picture if objects are found in one. */
  look(signal: AbortSignal) {
    const { robot } = this.parts.session;
    return this.use(async (agent) => {
      let picture: Picture | undefined;
      using _ = agent.subscribe((event) => event.type === "photographed" && (picture = event.picture));
      const scene = await agent.observe({ signal });
      const note = robot.blocksView?.() ? "The arm is away from its home pose, and may hide some objects." : undefined;
      return { scene, picture, seen: { ...await lookJson(robot as RosRobot, scene, signal), note } };
    });
  }

  /** Lends the agent, to look or to plan, once the tasks that were given earlier have ended. */
  use<T>(work: (agent: Pick<Agent, "observe" | "plan" | "subscribe">) => Promise<T>): Promise<T> {
    return this.#supervisor.use(work);
  }

  /** Cancels what has not ended. */
  async [Symbol.asyncDispose](): Promise<void> {
    this.#closed.abort();
    this.#onChange();
    this.#running?.cancel.abort();
    await this.#admissions;
    await Promise.all(this.#jobs.values().map(({ ended }) => ended.promise));
    await this.#supervisor[Symbol.asyncDispose]();
  }

  #repeatOf(request: TaskJson["request"], key: string | undefined): TaskJson | undefined {
    const earlier = key === undefined ? undefined : this.tasks.find((task) => task.key === key);
    if (!earlier || isDeepStrictEqual(earlier.request, request)) return earlier;
    throw new RequestRefused("key_reused", "That idempotency key was given for another task. Use a new one for each.");
  }

  async #admit(request: TaskJson["request"], key: string | undefined, work: Work): Promise<TaskJson> {
    if (this.#queue.size >= SERVICE_LIMITS.queuedTasks) {
      throw new RequestRefused("limit_reached", `The queue has its limit of ${this.#queue.size} tasks. Try later.`);
    }
    const id = crypto.randomUUID(), askedAt = new Date().toISOString(), { state } = this.#supervisor;
    const task: TaskJson = { id, status: "queued", request, key, askedAt, ...NOTHING_YET };
    await this.parts.records.commit(task);
    const job: Job = { id, work, cancel: new AbortController(), ended: Promise.withResolvers() };
    this.#jobs.set(id, job);
    this.#queue.add(job);
    this.#tell({ type: "task", data: task });
    if (state.status === "stopped") this.#drop(job, state.reason);
    this.#onChange();
    this.#supervisor.use((agent) => this.#take(job, agent));
    return task;
  }

  async #take(job: Job, agent: Agent): Promise<void> {
    if (!this.#queue.delete(job)) return;
    this.#running = job;
    const ending = await this.#carryOut(job, agent).catch((error) => this.#endingOn(error, this.task(job.id)));
    if (ending.status === "stopped" && !job.cancel.signal.aborted) this.#supervisor.noteStop(ending.reason!);
    if (ending.code === "model_failed") this.#modelFault = ending.reason;
    else if (ending.llmCalls) this.#modelFault = undefined;
    this.#running = undefined;
    const awaitsWords = "instruction" in this.task(job.id).request && this.#queue.size === 0;
    if (awaitsWords) agent.warmUp({ signal: this.#closed.signal });
    await this.#end(job, ending);
  }

  async #carryOut({ id, work, cancel }: Job, agent: Agent): Promise<Changes> {
    const { records, recordings, session: { robot, truth } } = this.parts, started = performance.now();
    await using recording = recordings?.begin(this.task(id), robot, (fault) => cancel.abort(fault));
    // Before anything moves, so that a record that says "queued" after a crash is true.
    await records.commit({ ...this.task(id), status: "running", recording: recording?.path });
    this.#update({});
    this.#onChange();
    const result = await work(agent, cancel.signal), seconds = (performance.now() - started) / 1000;
    const ending = contractOf({ ...result, seconds, planned: false, truth: truth?.() });
    const loss: unknown = cancel.signal.reason;
    return loss instanceof Fault && result.status === "stopped" ? { ...ending, ...failureOf(loss) } : ending;
  }

  #endingOn(error: unknown, task: TaskJson): Changes {
    if (error instanceof InputError) return contractOfError(error);
    if (error instanceof Fault) return failureOf(error);
    console.error(error);
    return cutShort(task, `A bug in afford (${messageOf(error)}) came`);
  }

  #drop(job: Job, why: string | undefined): void {
    this.#queue.delete(job);
    this.#end(job, { status: "stopped", reason: `${why?.replace(/\.$/, "")}; this task had not begun` });
  }

  async #end({ id, ended }: Job, ending: Changes): Promise<void> {
    const { records } = this.parts, endedAt = new Date().toISOString();
    const task = { ...this.task(id), ...ending, question: undefined, endedAt };
    await records.commit(task).catch((error) => {
      warn(error);
      records.set(task);
    });
    this.#jobs.delete(id);
    this.#tell({ type: "task", data: task });
    this.#onChange();
    ended.resolve(task);
  }

  #follow(event: AgentEvent): void {
    const changes = this.#running && changesOn(event, this.task(this.#running.id));
    if (changes) this.#update(changes, "moving" in changes);
  }

  #update(changes: Changes, isWorthSaving = false): void {
    if (!this.#running) return;
    const task = { ...this.task(this.#running.id), ...changes };
    this.parts.records.set(task);
    if (isWorthSaving) this.parts.records.save(task.id);
    this.#tell({ type: "task", data: task });
  }

  #onChange(): void {
    const { status, reason } = this.#supervisor.state;
    if (status === "stopped" || this.#closed.signal.aborted) {
      this.#queue.forEach((job) => this.#drop(job, reason ?? "afford ended"));
    }
    const { health } = this;
    if (!isDeepStrictEqual(health, this.#toldHealth)) this.#tell({ type: "health", data: this.#toldHealth = health });
  }

  #tell(event: ServiceEvent): void {
    this.#listeners.forEach((listener) => listener(event));
  }
}

const failureOf = ({ code, message }: Fault): Changes => ({ status: "failed", code, reason: message });
