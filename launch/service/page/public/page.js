// @ts-check
/// <reference lib="dom" />
/** The operator's page. */
import { follow, hasToken, post, takeToken } from "./connection.js";
import { pastTask, presentTask, printable, questionForm, queuedTask } from "./views.js";

/** @typedef {import("../../schemas.ts").TaskJson} Task */

const PAST_TASKS_SHOWN = 30, STOP_AGAIN_MS = 500;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
const field = (id) => /** @type {HTMLInputElement} */ (byId(id));
/** @type {(id: string, text: string) => void} */
const setText = (id, text) => {
  if (byId(id).textContent !== printable(text)) byId(id).textContent = printable(text);
};

/** @type {Map<string, { task: Task, row: HTMLElement | undefined }>} */
const tasks = new Map();
/** @type {import("../../schemas.ts").HealthJson | undefined} */
let health;
/** @type {string | undefined} */
let questionShown;
/** @type {Task | undefined} */
let taskShown;
/** A stop was pressed, and did not get through. */
let isStopOwed = false;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let stopAgain;
const arm = document.createElementNS("http://www.w3.org/2000/svg", "g");

/**
 * Shows a refusal, and says whether there was none.
 * @param {string} path
 * @param {object} [body]
 */
async function request(path, body, advice = "") {
  const error = await post(path, body).then(() => "", ({ message }) => `${message} ${advice}`);
  setText("error", error);
  byId("error").hidden = !error;
  return !error;
}

/** @param {Task} task */
const canceller = ({ id }) => () => request(`tasks/${id}/cancel`);

function showHealth() {
  if (!health) return;
  const { status, reason, confirmed, robot, model, approval, running, question, recordings } = health;
  setText("robot", robot.name);
  byId("hardware").hidden = !robot.hardware;
  const activity = question ? "Waiting for you" : running ? "Working" : "Ready";
  setText("state", { ready: activity, stopped: "Stopped", unavailable: "The robot does not answer" }[status]);
  document.body.dataset.state = status === "ready" && question ? "asking" : status;

  const rest = confirmed ? "The arm is at rest." : "The stop is UNCONFIRMED: use the emergency stop.";
  const trouble = reason ?? model?.fault;
  setText("banner-words", `${trouble?.replace(/\.?$/, ".") ?? ""} ${confirmed === undefined ? "" : rest}`);
  byId("banner").hidden = trouble === undefined;
  byId("resume").hidden = status !== "stopped";

  const megabytes = (/** @type {number} */ bytes) => Math.round(bytes / 1e6);
  const facts = [
    model ? `Model: ${model.name}` : "No language model",
    approval === "automatic" ? "Plans run without approval" : "Each plan needs your approval",
    recordings && `Recordings: ${megabytes(recordings.bytes)} of ${megabytes(recordings.budgetBytes)} MB`,
    "This stop is not an emergency stop",
  ];
  setText("facts", facts.filter(Boolean).join(" · "));
  field("mode").disabled = !model;
  if (!model) field("mode").value = "goal";
  showMode();

  if (question?.id === questionShown) return;
  questionShown = question?.id;
  const answer = (/** @type {string[] | undefined} */ chosen) =>
    request(`questions/${question?.id}/answer`, { chosen });
  byId("question").replaceChildren(...question ? [questionForm(question, answer)] : []);
  byId("now").hidden = !question && !taskShown;
  if (question) byId("now").scrollIntoView({ block: "nearest" });
}

function showMode() {
  field("line").placeholder = field("mode").value === "goal"
    ? "stack: [red, blue]"
    : "Put the red block on the blue one";
}

/** @param {Task} task */
function showTask(task) {
  tasks.get(task.id)?.row?.remove();
  const row = task.endedAt ? pastTask(task) : task.status === "queued" ? queuedTask(task, canceller(task)) : undefined;
  tasks.set(task.id, { task, row });
  if (row && task.endedAt) byId("past").prepend(row);
  else if (row) byId("queue").append(row);
  for (const [id, { row }] of tasks) {
    if (row !== byId("past").children[PAST_TASKS_SHOWN] || !row) continue;
    row.remove();
    tasks.delete(id);
  }
  byId("history").hidden = !byId("past").hasChildNodes();
  byId("waiting").hidden = !byId("queue").hasChildNodes();

  // A task that ends without having begun does not displace the one under way.
  const isOtherOpen = taskShown && !taskShown.endedAt && taskShown.id !== task.id;
  if (task.status !== "queued" && !(isOtherOpen && task.endedAt)) showPresent(task);
}

/**
 * Keeps what the person had opened, and where the keyboard was.
 * @param {Task} task
 */
function showPresent(task) {
  const holder = byId("task"), view = presentTask(task, canceller(task)), why = view.querySelector("details");
  const focused = taskShown?.id === task.id ? holder.querySelector(":focus")?.tagName : undefined;
  if (why) why.open = holder.querySelector("details")?.open ?? false;
  holder.replaceChildren(view);
  if (focused) /** @type {HTMLElement | null} */ (view.querySelector(focused))?.focus();
  byId("now").hidden = false;
  taskShown = task;
}

/** @param {import("../routes.ts").PageEvent} event */
function show(event) {
  // The service draws the pictures, and escapes every label in them.
  switch (event.type) {
    case "health":
      health = event.data;
      return showHealth();
    case "task":
      return showTask(event.data);
    case "table":
      byId("table").innerHTML = printable(event.data);
      return byId("table").querySelector("svg > g:last-child")?.before(arm);
    case "arm":
      return void (arm.innerHTML = printable(event.data));
    case "objects":
      return setText("objects", `On the table: ${event.data || "nothing"}`);
    case "picture":
      return void (byId("picture").innerHTML = printable(event.data));
  }
}

/** @param {"open" | "lost" | "refused"} link */
function showLink(link) {
  byId("sign-in").hidden = link !== "refused";
  byId("main").hidden = link === "refused";
  byId("main").inert = link !== "open";
  if (link === "open") {
    if (!isStopOwed) byId("error").hidden = true;
    for (const id of ["queue", "past", "task", "picture"]) byId(id).replaceChildren();
    for (const id of ["waiting", "history"]) byId(id).hidden = true;
    byId("now").hidden = !questionShown;
    taskShown = undefined;
    return tasks.clear();
  }
  document.body.dataset.state = "lost";
  const refusal = hasToken() ? "Not signed in: that token was refused" : "Not signed in";
  setText("state", link === "lost" ? "Not connected: the picture is old, and Stop may not work" : refusal);
}

async function stop() {
  const advice = "The arm may still be moving: use the emergency stop. This page keeps trying.";
  isStopOwed = !await request("stop", {}, advice);
  clearTimeout(stopAgain);
  if (isStopOwed) stopAgain = setTimeout(stop, STOP_AGAIN_MS);
}

// On the press, and not the release. A click without a pointer comes from the keyboard or a screen reader.
byId("stop").onpointerdown = stop;
byId("stop").onclick = ({ detail }) => detail === 0 && stop();
addEventListener("keydown", ({ key, repeat }) => key === "Escape" && !repeat && stop());
byId("resume").onclick = () => request("resume");
byId("mode").onchange = showMode;

byId("ask").onsubmit = async (event) => {
  event.preventDefault();
  const line = field("line"), text = line.value;
  // Emptied at once, so that a second Enter does not queue it again.
  line.value = "";
  if (!await request("tasks", { [field("mode").value]: text })) line.value ||= text;
};

byId("sign-in").onsubmit = (event) => {
  event.preventDefault();
  takeToken(field("token").value.trim());
  location.reload();
};

addEventListener("hashchange", () => location.reload());
takeToken();
follow(show, showLink);
