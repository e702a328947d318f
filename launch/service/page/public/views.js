// @ts-check
/** Elements from records. Every word of a user, a camera or a model goes in as a text node. */

/** @typedef {import("../../schemas.ts").TaskJson} Task */
/** @typedef {import("../../schemas.ts").QuestionJson} Question */
/** @typedef {Node | string | false | undefined} Child */

/** A button that has only just appeared may be hit by a touch that was meant for something else. */
const ARMING_MS = 500;

/** @type {Record<Task["status"], [words: string, tone: string]>} */
const STATUSES = {
  queued: ["Queued", ""],
  running: ["Running", "busy"],
  awaiting_approval: ["Needs you", "warn"],
  done: ["Done", "good"],
  answered: ["Answered", "good"],
  partial: ["Partly done", "warn"],
  declined: ["Declined", "warn"],
  impossible: ["Impossible", "warn"],
  failed: ["Failed", "bad"],
  error: ["Refused", "bad"],
  stopped: ["Stopped", "bad"],
};

/**
 * Text with the characters that would reorder it shown as escapes.
 * @param {string} text
 */
export const printable = (text) =>
  text.replaceAll(/\p{Bidi_Control}/gu, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  for (const child of children) if (child) made.append(typeof child === "string" ? printable(child) : child);
  return made;
}

/**
 * A typed goal is shown in words as soon as there are any.
 * @param {Task} task
 */
function titleOf({ request: { goal, instruction }, goal: words }) {
  return instruction ?? words?.replace(/^./u, (first) => first.toUpperCase()) ??
    (typeof goal === "string" ? goal : JSON.stringify(goal));
}

/** @param {Task} task */
function badgeOf({ status }) {
  const [words, tone] = STATUSES[status];
  return element("span", { className: `badge ${tone}` }, words);
}

/** @param {string} words */
const warning = (words) => element("p", { className: "warning" }, words);

/**
 * The steps that were taken, and then those of the latest plan that were not.
 * @param {Task} task
 */
function stepsOf({ steps, plan, moving, endedAt }) {
  const taken = steps.map(({ words, result, outcome, text }) => {
    const isGood = outcome === "as intended" && (result === "released" || result === "succeeded");
    const trouble = [result !== "released" && result, outcome, text].filter(Boolean).join(": ");
    return element("li", { className: isGood ? "taken" : "amiss" }, words, !isGood && warning(trouble));
  });
  const ahead = (plan?.steps.slice(steps.length - plan.firstStep) ?? []).map((
    { words, belief, doubted, warnings },
    i,
  ) =>
    element(
      "li",
      { className: moving && i === 0 ? (endedAt ? "amiss" : "moving") : "" },
      words,
      belief &&
        element("p", { className: "note" }, `${Math.round(100 * belief.affordance)} % likely to work: ${belief.words}`),
      moving && i === 0 && endedAt && warning("Cut short."),
      doubted && warning("Doubted: this step may well fail."),
      ...warnings.map(warning),
    )
  );
  return element("ol", { className: "steps" }, ...taken, ...ahead);
}

/** @param {Task} task */
function detailsOf(task) {
  const { request, goal, answer, reason, plan, reasons } = task;
  return [
    request.instruction && goal && element("p", {}, `Understood as: ${goal}`),
    stepsOf(task),
    ...plan?.warnings.map(warning) ?? [],
    (answer ?? reason) && element("p", { className: "verdict" }, answer ?? reason),
    reasons.length > 0 && element(
      "details",
      { className: "why" },
      element("summary", {}, "Why"),
      ...reasons.map((line) => element("p", { className: "note" }, line)),
    ),
  ];
}

/**
 * @param {Task} task
 * @param {() => void} cancel
 */
function cancelButton(task, cancel) {
  return element("button", {
    type: "button",
    className: "quiet",
    ariaLabel: `Cancel: ${titleOf(task)}`,
    onclick: cancel,
  }, "Cancel");
}

/**
 * @param {Task} task
 * @param {() => void} cancel
 */
export function presentTask(task, cancel) {
  const head = element("div", { className: "row spread" }, badgeOf(task), !task.endedAt && cancelButton(task, cancel));
  const title = element("h2", {}, titleOf(task));
  const isThinking = task.status === "running" && !task.plan;
  return element(
    "div",
    {},
    head,
    title,
    ...detailsOf(task),
    isThinking && element("p", { className: "note" }, "Thinking…"),
  );
}

/**
 * @param {Task} task
 * @param {() => void} cancel
 */
export function queuedTask(task, cancel) {
  return element(
    "li",
    { className: "row" },
    element("span", { className: "title" }, titleOf(task)),
    cancelButton(task, cancel),
  );
}

/** @param {Task} task */
export function pastTask(task) {
  const { askedAt, seconds, recording } = task;
  const when = new Date(askedAt).toLocaleString([], { dateStyle: "short", timeStyle: "short" });
  const summary = element(
    "summary",
    { className: "row" },
    badgeOf(task),
    element("span", { className: "title" }, titleOf(task)),
    element("time", { className: "note", dateTime: askedAt }, `${when} · ${Math.round(seconds)} s`),
  );
  const file = recording && element("p", { className: "note" }, `Recording: ${recording}`);
  return element("li", {}, element("details", {}, summary, ...detailsOf(task), file));
}

/**
 * @param {Question} question
 * @param {(chosen?: string[]) => void} answer
 */
export function questionForm({ kind, words, choices, multiple }, answer) {
  /** @type {(label: string, chosen: () => string[] | undefined, isPrimary?: boolean) => HTMLButtonElement} */
  const button = (label, chosen, isPrimary = false) =>
    element(
      "button",
      { type: "button", className: isPrimary ? "primary" : "", onclick: () => answer(chosen()) },
      label,
    );
  const boxes = (multiple ? choices : []).map(({ id }) => element("input", { type: "checkbox", value: id }));
  const ticked = () => boxes.filter(({ checked }) => checked).map(({ value }) => value);
  const buttons = multiple
    ? [button("Just those that are ticked", ticked, true)]
    : choices.map(({ id, label }) => button(label, () => [id], id === "approve"));
  const form = element(
    "fieldset",
    { disabled: true },
    element("legend", {}, words),
    ...boxes.map((box, i) => element("label", { className: "row" }, box, `${choices[i]?.label} (${box.value})`)),
    element(
      "div",
      { className: "row choices" },
      ...buttons,
      kind !== "approval" && button("I do not know", () => undefined),
    ),
  );
  setTimeout(() => form.disabled = false, ARMING_MS);
  return form;
}
