import type { CallToolResult, InputRequiredResult, ServerContext } from "@modelcontextprotocol/server";
import type { Proposal } from "../../agent/agent.ts";
import { InputError } from "../../intents/errors.ts";
import { Waiters } from "../../system/waiters.ts";
import { SERVICE_LIMITS } from "../service/limits.ts";
import type { OpenService } from "../service/open.ts";
import { planOf } from "../service/progress.ts";
import { taskOfRequest } from "../service/requests.ts";
import { hasEnded, type TaskJson } from "../service/schemas.ts";
import { contractOf } from "../task/ending.ts";
import { reasonsIn } from "../task/reasons.ts";
import { chosenIn, formOf } from "./elicitation.ts";
import { resultOf } from "./results.ts";

export interface Call {
  readonly context: ServerContext;
  /** The client can put a question to its user. */
  readonly showsForms: boolean;
}

export type Reply = CallToolResult | InputRequiredResult;
type Request = TaskJson["request"];

const PLANS_KEPT = 20;

/** What the tools do. A call that meets a question returns it as a form, and is made again with the answer. */
export class Tools {
  readonly #plans = new Map<string, Request & { readonly proposal: Proposal }>();
  /** The last call of `plan`, which goes on while its question is with the client. */
  #planning: Promise<CallToolResult> | undefined;
  /** The last plan that was executed, and its task. */
  #last: { readonly plan: string; readonly task: string } | undefined;

  constructor(private readonly opened: OpenService, private readonly page: string | undefined) {}

  async look({ context: { mcpReq: { signal } } }: Call): Promise<CallToolResult> {
    const { service, session: { robot } } = this.opened;
    this.#requireIdle();
    const [{ scene, seen, picture }, { imageOf }] = await Promise.all([service.look(signal), import("./picture.ts")]);
    const { identity: { name, hardware }, rules, labSkills } = robot;
    const lab = labSkills?.skills.length
      ? { facts: labSkills.facts, skills: labSkills.skills.map(({ does }) => does) }
      : {};
    return resultOf({ ...seen, robot: { name, hardware }, rules, ...lab }, imageOf(scene, picture));
  }

  async plan(request: Request, call: Call): Promise<Reply> {
    const { service, table } = this.opened, { signal } = call.context.mcpReq;
    if (!this.#takeAnswer(call) || !this.#planning) this.#planning = this.#propose(request, signal);
    const planning = this.#planning, waiters = new Waiters();
    let isOver = false;
    planning.catch(() => {}).finally(() => {
      isOver = true;
      waiters.wake();
    });
    const question = () =>
      !service.health.running && (call.showsForms || !table.isWatched) && service.operator.question;
    while (true) {
      const met = await waiters.until(() => isOver || question(), { seconds: Infinity });
      if (typeof met !== "object") return await planning;
      if (call.showsForms) return formOf(met, undefined);
      service.operator.answer(met.id, undefined);
    }
  }

  async execute({ plan, wait }: { plan: string; wait: number }, call: Call): Promise<Reply> {
    if (!this.#takeAnswer(call) || plan !== this.#last?.plan) await this.#begin(plan);
    return await this.#follow(wait, call, { cancels: true });
  }

  async progress({ wait }: { wait: number }, call: Call): Promise<Reply> {
    this.#takeAnswer(call);
    return await this.#follow(wait, call, { waitsForPage: true });
  }

  async cancel(): Promise<CallToolResult> {
    return this.#resultOf(await this.opened.service.cancel(this.#task.id));
  }

  async stop(): Promise<CallToolResult> {
    const { confirmed } = await this.opened.service.stop("an MCP client");
    const reason = confirmed
      ? "The arm is at rest, and stays stopped until a person resumes it."
      : "The stop is UNCONFIRMED. Tell the user to use the emergency stop.";
    return resultOf({ status: "stopped", confirmed, reason });
  }

  get #task(): TaskJson {
    if (this.#last) return this.opened.service.task(this.#last.task);
    throw new InputError("No plan has been executed yet.", { code: "unknown_plan" });
  }

  #requireIdle(): void {
    if (this.opened.service.isIdle) return;
    const cure = this.#last && !hasEnded(this.#task)
      ? "Call `progress` or `cancel`"
      : "It is the operator's. Try later";
    throw new InputError(`A task is under way. ${cure}.`, { code: "busy" });
  }

  async #propose(request: Request, signal: AbortSignal): Promise<CallToolResult> {
    const task = await taskOfRequest(request, this.opened.session.model !== undefined), started = performance.now();
    this.#requireIdle();
    return await this.opened.service.use(async (agent) => {
      const reasons: string[] = [];
      let goal: string | undefined;
      using _ = agent.subscribe((event) => {
        if (event.type === "started") goal = event.words;
        else if (event.type !== "ended") reasons.push(...reasonsIn(event));
      });
      const proposal = await agent.plan(task, { signal }), seconds = (performance.now() - started) / 1000;
      const { steps, ...result } = contractOf({ ...proposal, seconds, planned: true });
      const judged = proposal.plan && planOf(proposal.plan, 0).steps;
      const plan = steps.length > 0 || result.status === "done" ? this.#keep({ ...request, proposal }) : undefined;
      return resultOf({
        plan,
        goal,
        ...result,
        steps: steps.map((step, i) => ({ ...step, ...judged?.[i] })),
        reasons: reasons.slice(-SERVICE_LIMITS.reasons),
        note: steps.length > 0 ? "Nothing has moved yet. `execute` carries this plan out." : undefined,
      });
    });
  }

  async #begin(plan: string): Promise<void> {
    const request = this.#plans.get(plan);
    if (!request) {
      const why = plan === this.#last?.plan
        ? "That plan has been used. `progress` tells how it went"
        : "There is no such plan, or it has been used";
      throw new InputError(`${why}. Call \`plan\` for a new one.`, { code: "unknown_plan" });
    }
    this.#requireIdle();
    this.#plans.delete(plan);
    this.#last = { plan, task: (await this.opened.service.submit(request)).id };
  }

  #keep(planned: Request & { readonly proposal: Proposal }): string {
    const id = crypto.randomUUID().slice(0, 8);
    this.#plans.set(id, planned);
    if (this.#plans.size > PLANS_KEPT) this.#plans.delete(this.#plans.keys().next().value!);
    return id;
  }

  /** Whether this call is an earlier one made again. The page may have answered its question meanwhile. */
  #takeAnswer({ context }: Call): boolean {
    const { operator } = this.opened.service, { question } = operator, asked = context.mcpReq.requestState();
    if (question && question.id === asked) operator.answer(question.id, chosenIn(context, question));
    return asked !== undefined;
  }

  /** Tells of each move, until the task ends, needs a person, or has taken `seconds`. */
  async #follow(seconds: number, call: Call, { cancels = false, waitsForPage = false } = {}): Promise<Reply> {
    const { service, table } = this.opened, { signal, notify, _meta } = call.context.mcpReq, { id } = this.#task;
    const waiters = new Waiters(), progressToken = _meta?.progressToken;
    let told = -1;
    using _ = service.subscribe(() => {
      const { steps, moving, plan } = service.task(id), progress = steps.length;
      waiters.wake();
      if (progressToken === undefined || moving === undefined || progress <= told) return;
      const total = plan && plan.firstStep + plan.steps.length;
      const params = { progressToken, progress, total, message: moving };
      notify({ method: "notifications/progress", params }).catch(() => {});
      told = progress;
    });
    const question = () => service.task(id).question;
    const isDue = () =>
      hasEnded(service.task(id)) || (question() && (call.showsForms || !(waitsForPage || table.isWatched)));
    await waiters.until(isDue, { seconds, signal }).catch(() => cancels ? service.cancel(id) : undefined);
    const task = service.task(id), asked = question();
    return asked && call.showsForms ? formOf(asked, task) : this.#resultOf(task);
  }

  #resultOf(task: TaskJson): CallToolResult {
    const { id: _id, request: _request, askedAt: _askedAt, endedAt: _endedAt, plan: _plan, question, ...result } = task;
    const where = `on the operator's page${this.page ? ` at ${this.page}` : ""}, whose link is in this server's log`;
    const note = question
      ? `A person must answer ${where}: ${question.words} Tell the user so, and then call \`progress\`.`
      : hasEnded(task)
      ? undefined
      : "The task goes on. Call `progress`.";
    return resultOf({ ...result, plan: this.#last?.plan, note });
  }
}
