import * as YAML from "yaml";
import { abridged, InputError, messageOf } from "../errors.ts";
import { LIMITS } from "./limits.ts";

type Refuse = (offset: number, message: string) => InputError;

/** How many characters of the line an error shows on each side of its place. */
const EXCERPT = 40;

const TOO_DEEP = `nested more deeply than the limit of ${LIMITS.yamlDepth}`;

/** Parses one YAML document, at a cost that the limits bound. `name` is the file or flag that messages call it by. */
export function loadYaml(text: string, name: string) {
  const lineCounter = new YAML.LineCounter(), lineAt = (offset: number) => lineCounter.linePos(offset).line;
  const refuseAt = (line: number, message: string) => new InputError(abridged(`${name}:${line}: ${message}`));
  checkTokens(text, (offset, message) => refuseAt(text.slice(0, offset).split("\n").length, message));
  try {
    // The library's pretty errors and check of keys take quadratic time, and its count of aliases refuses ordinary files.
    const document = YAML.parseDocument(text, { lineCounter, merge: true, uniqueKeys: false, prettyErrors: false });
    const [error] = document.errors;
    if (error) {
      const { line, col } = lineCounter.linePos(error.pos[0]);
      const [excerpt] = text.slice(error.pos[0] - Math.min(col - 1, EXCERPT), error.pos[0] + EXCERPT).split("\n");
      throw new Error(`${error.message} at line ${line}, column ${col}:\n\n${excerpt}`);
    }
    checkNodes(document, (offset, message) => refuseAt(lineAt(offset), message));
    return { document, value: document.toJS({ maxAliasCount: -1 }), lineAt };
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    throw new InputError(abridged(`${name}: not valid YAML: ${messageOf(cause).trim()}`), { cause });
  }
}

/** Stops at the token that passes a limit, before the rest of the text has cost anything. */
function checkTokens(text: string, refuse: Refuse): void {
  const parser = new YAML.Parser();
  let count = 0;
  for (const lexeme of new YAML.Lexer().lex(text)) {
    const { offset, stack } = parser;
    // Each escape counts, since the library makes an error of each that is wrong.
    count += lexeme.startsWith('"') ? lexeme.split("\\").length : 1;
    if (count > LIMITS.yamlTokens) throw refuse(offset, `more than the limit of ${LIMITS.yamlTokens} YAML tokens`);
    // Besides the collections, the stack holds the document and a scalar.
    if (stack.length > LIMITS.yamlDepth + 2) throw refuse(offset, TOO_DEEP);
    Array.from(parser.next(lexeme));
  }
}

/** Walks a document as if its aliases were written out, and stops at the first node that passes a limit. */
function checkNodes(document: YAML.Document, refuse: Refuse): void {
  const anchors = new Map<string, YAML.Node>(), targets = new Map<YAML.Node, YAML.Node | undefined>();
  let nodes = 0, aliases = 0, characters = 0;

  const walk = (node: unknown, depth: number, alias?: YAML.Node): void => {
    if (YAML.isPair(node)) return [node.key, node.value].forEach((part) => walk(part, depth, alias));
    if (!YAML.isNode(node)) return;
    const offset = offsetOf(alias ?? node);
    const limit = (count: number, most: number, what: string) => {
      if (count > most) throw refuse(offset, `more than the limit of ${most} ${what}${alias ? WRITTEN_OUT : ""}`);
    };
    if (YAML.isAlias(node)) {
      limit(++aliases, LIMITS.yamlAliases, "aliases");
      if (!alias) targets.set(node, anchors.get(node.source));
      return walk(targets.get(node), depth, alias ?? node);
    }
    if (node.anchor && !alias) anchors.set(node.anchor, node);
    limit(++nodes, LIMITS.yamlNodes, "keys and values");
    if (YAML.isScalar(node)) limit(characters += node.source?.length ?? 0, LIMITS.fileBytes, "characters");
    if (!YAML.isCollection(node)) return;
    if (depth === LIMITS.yamlDepth) throw refuse(offset, TOO_DEEP + (alias ? WRITTEN_OUT : ""));
    for (const item of node.items) walk(item, depth + 1, alias);
    if (YAML.isMap(node) && !alias) checkKeys(node.items.map(({ key }) => key as YAML.Node));
  };

  const checkKeys = (keys: readonly YAML.Node[]) => {
    const seen = new Set<string | symbol>();
    for (const key of keys) {
      const scalar = YAML.isAlias(key) ? targets.get(key) : key;
      if (YAML.isCollection(scalar)) throw refuse(offsetOf(key), "a key must be a word, and not a list or a mapping");
      if (!YAML.isScalar(scalar)) continue;
      // Each merge key is a symbol of its own.
      const word = typeof scalar.value === "symbol" ? scalar.value : String(scalar.value);
      if (seen.has(word)) {
        throw refuse(offsetOf(key), `not valid YAML: keys must be unique, and ${JSON.stringify(word)} is repeated`);
      }
      seen.add(word);
    }
  };
  walk(document.contents, 0);
}

const WRITTEN_OUT = ", once aliases are written out";

const offsetOf = ({ range }: YAML.Node): number => range?.[0] ?? 0;
