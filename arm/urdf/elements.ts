import { type Document, DOMParser, type Element } from "@xmldom/xmldom";
import { InputError } from "../../intents/errors.ts";
import type { Vec3 } from "../../intents/geometry.ts";
import { LIMITS } from "../../intents/input/limits.ts";

/** Of lengths and angles. */
const LARGEST = 1e6;

/** The `<robot>` element of a URDF's text. */
export function robotElement(text: string): Element {
  if (text.length > LIMITS.urdfBytes) refuse(`it is larger than ${LIMITS.urdfBytes} bytes`);
  const robot = parseXml(text.trimStart()).documentElement;
  if (robot?.tagName !== "robot") refuse("its outermost element is not <robot>");
  // Left in a link or a joint, a macro would stand for a shape or an origin that is silently missed.
  const inner = ["link", "joint"].flatMap((tag) => childrenOf(robot, tag))
    .flatMap((element) => [...element.getElementsByTagName("*")]);
  const macro = [...robot.children, ...inner].find(({ prefix }) => prefix === "xacro");
  if (macro) refuse("it is a xacro file, which `xacro FILE` must expand first", macro);
  return robot;
}

export function childrenOf(element: Element, tag: string): Element[] {
  return [...element.children].filter(({ tagName }) => tagName === tag);
}

function parseXml(text: string): Document {
  try {
    return new DOMParser({ onError: () => {} }).parseFromString(text, "text/xml");
  } catch (error) {
    refuse(`it is not XML (${String(error).split("\n", 1).join().slice(0, 200)})`);
  }
}

export function refuse(what: string, element?: Element): never {
  const place = element?.lineNumber ? ` at line ${element.lineNumber}` : "";
  throw new InputError(`The URDF cannot be used${place}: ${what}. Mend the file, or give another.`);
}

export function child(element: Element, tag: string): Element {
  return childrenOf(element, tag)[0] ?? refuse(`<${element.tagName}> has no <${tag}>`, element);
}

export function attribute(element: Element, name: string): string {
  return element.getAttribute(name) || refuse(`<${element.tagName}> has no ${name}`, element);
}

export function numbers(element: Element, name: string, count: number): number[] {
  const text = attribute(element, name), values = text.match(/\S+/g)?.map(Number) ?? [];
  if (values.length === count && values.every((value) => Math.abs(value) < (count > 1 ? LARGEST : Infinity))) {
    return values;
  }
  refuse(`${name}=${JSON.stringify(text.slice(0, 80))} is not ${count > 1 ? `${count} numbers` : "a number"}`, element);
}

export function scalar(element: Element | undefined, name: string, fallback: number): number {
  return element?.getAttribute(name) ? numbers(element, name, 1)[0]! : fallback;
}

export function vector(element: Element | undefined, name: string, fallback: Vec3): Vec3 {
  return element?.getAttribute(name) ? numbers(element, name, 3) as [number, number, number] : fallback;
}
