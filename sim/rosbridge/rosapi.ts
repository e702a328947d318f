import { z } from "zod";
import { toTime } from "../../bridge/rosbridge/messages.ts";
import { fullName, fullType, type Graph } from "./graph.ts";

const PARAMETER_TYPE = { string: 4, stringArray: 9 };

const text = z.string().default("");
const nothing = z.object({});

/** Serves the discovery calls of rosapi, and each node's own `get_parameters`. Call it once the parameters are set. */
export function serveRosapi(graph: Graph, distro: string): void {
  const serve = <T>(name: string, type: string, schema: z.ZodType<T>, answer: (request: T) => unknown): void =>
    graph.serve(`/rosapi/${name}`, `rosapi_msgs/srv/${type}`, schema, answer);
  // Names with a part that starts with an underscore are hidden from listings, though they can be called.
  const topics = () => [...graph.topics.values()].filter(({ name }) => !name.includes("/_"));
  const services = () => [...graph.services].filter(([name]) => !name.includes("/_"));
  const owners = new Set([...graph.parameters.keys()].map((name) => name.split(":")[0]!));

  serve("topics", "Topics", nothing, () => ({
    topics: topics().map(({ name }) => name),
    types: topics().map(({ type }) => type),
  }));
  serve("topic_type", "TopicType", z.object({ topic: text }), ({ topic }) => ({
    type: graph.topics.get(fullName(topic))?.type ?? "",
  }));
  serve("topics_for_type", "TopicsForType", z.object({ type: text }), ({ type }) => ({
    topics: topics().filter((topic) => topic.type === fullType(type, "msg")).map(({ name }) => name),
  }));
  serve("publishers", "Publishers", z.object({ topic: text }), ({ topic }) => ({
    publishers: [...graph.topics.get(fullName(topic))?.nodes ?? []],
  }));
  serve("services", "Services", nothing, () => ({ services: services().map(([name]) => name) }));
  serve("service_type", "ServiceType", z.object({ service: text }), ({ service }) => ({
    type: graph.services.get(fullName(service))?.type ?? "",
  }));
  serve("services_for_type", "ServicesForType", z.object({ type: text }), ({ type }) => ({
    services: services().filter(([, service]) => service.type === fullType(type, "srv")).map(([name]) => name),
  }));
  serve("action_servers", "GetActionServers", nothing, () => ({ action_servers: [...graph.actions.keys()] }));
  serve("nodes", "Nodes", nothing, () => ({ nodes: ["/rosapi", "/rosbridge_websocket", ...owners] }));
  serve("get_time", "GetTime", nothing, () => ({ time: toTime(graph.host.now()) }));
  serve("get_ros_version", "GetROSVersion", nothing, () => ({ version: 2, distro }));
  serve("get_param_names", "GetParamNames", nothing, () => ({ names: [...graph.parameters.keys()] }));
  serve("has_param", "HasParam", z.object({ name: text }), ({ name }) => ({
    exists: graph.parameters.has(fullName(name)),
  }));
  serve("get_param", "GetParam", z.object({ name: text, default_value: text }), ({ name, default_value }) => {
    const value = graph.parameters.get(fullName(name));
    return value === undefined
      ? { value: default_value, successful: false, reason: `Parameter ${name} not found` }
      : { value: JSON.stringify(value), successful: true, reason: "" };
  });

  for (const node of owners) {
    const schema = z.object({ names: z.array(z.string()).default([]) });
    graph.serve(`${node}/get_parameters`, "rcl_interfaces/srv/GetParameters", schema, ({ names }) => ({
      values: names.map((name) => parameterValue(graph.parameters.get(`${node}:${name}`))),
    }));
  }
}

/** rcl_interfaces/ParameterValue. */
function parameterValue(value: string | readonly string[] | undefined): object {
  const unset = { type: 0, bool_value: false, double_value: 0, string_value: "", string_array_value: [] };
  if (typeof value === "string") return { ...unset, type: PARAMETER_TYPE.string, string_value: value };
  return value ? { ...unset, type: PARAMETER_TYPE.stringArray, string_array_value: value } : unset;
}
