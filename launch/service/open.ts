import { resolve } from "node:path";
import { InputError } from "../../intents/errors.ts";
import type { Source } from "../../intents/input/parse.ts";
import { readYamlFile } from "../../system/files.ts";
import { homeFolder, homePath, robotFile } from "../../system/home.ts";
import { StopSignals } from "../../system/signals.ts";
import type { TaskFlags } from "../flags.ts";
import { openSession, type Session } from "../task/session.ts";
import { Operator } from "./operator.ts";
import { LiveTable } from "./page/live_table.ts";
import { Recordings } from "./recordings.ts";
import { Records } from "./records.ts";
import { Service } from "./service.ts";

export interface ServiceOptions {
  readonly flags: TaskFlags;
  /** Stands in for `--scene`, and is served to Foxglove too. */
  readonly demo?: Source;
  /** Keeps each task's record and recording under `AFFORD_HOME`. Without it, records end with the process. */
  readonly durable?: { readonly recordingBytes: number };
}

export interface OpenService extends AsyncDisposable {
  readonly service: Service;
  readonly session: Session;
  readonly table: LiveTable;
  /** Signals such as Ctrl-C. They set the stop only while a task is under way. */
  readonly stops: StopSignals;
}

/** A service as the command line's flags describe it, with all that was started for it. Nothing moves. */
export async function openService({ flags, demo, durable }: ServiceOptions): Promise<OpenService> {
  await using opened = new AsyncDisposableStack();
  // These need the session, whose callbacks need them in turn.
  const late: { service?: Service; recordings?: Recordings | undefined } = {};
  const stops = opened.use(new StopSignals({ isIdle: () => late.service?.health.running === undefined }));
  const sceneFile = flags.scene === undefined ? demo : await readYamlFile(flags.scene);
  const table = opened.use(new LiveTable()), isWatched = () => table.isWatched, yes = flags.yes ?? false;
  const operator = new Operator(() => !yes || isWatched());
  const session = opened.use(
    await openSession({
      flags,
      sceneFile,
      stops,
      moves: true,
      interactive: demo !== undefined,
      host: {
        person: operator.person,
        onTelemetry(telemetry) {
          table.follow(telemetry);
          late.recordings?.onTelemetry(telemetry);
        },
        stop: (by) => late.service ? late.service.stop(by) : stops.stop(by),
        records: durable !== undefined,
      },
    }),
  );
  table.attach(session.robot);

  // A scene file's simulator has a new address in each run.
  const { identity } = session.robot, url = flags.scene === undefined ? identity.url : resolve(flags.scene);
  const folder = durable && robotFile({ name: identity.name, url }, "service", "d");
  if (folder) opened.use(lock(folder));
  const records = opened.use(await Records.open(folder && `${folder}/tasks`));
  const recordings = late.recordings = durable &&
    new Recordings(homeFolder(folder!, "recordings"), durable.recordingBytes);
  session.agent.subscribe((event) => {
    table.show(event);
    recordings?.emit(event);
  });

  const service = late.service = opened.use(new Service({ session, operator, records, recordings, yes, isWatched }));
  const kept = opened.move();
  return { service, session, table, stops, [Symbol.asyncDispose]: () => kept.disposeAsync() };
}

/** A second service would take the first one's tasks for those of a crash. The system lifts the lock after a kill. */
function lock(folder: string): Disposable {
  const file = Deno.openSync(`${homeFolder(folder)}/lock`, { create: true, write: true });
  if (file.tryLockSync(true)) return file;
  file.close();
  const message = `Another \`afford serve\` keeps this robot's tasks in ${homePath(folder)}. End it first.`;
  throw new InputError(message, { code: "busy" });
}
