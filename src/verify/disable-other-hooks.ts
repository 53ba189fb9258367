import type { Node } from "jsonc-parser";
import {
  allProperties,
  nodeAt,
  nodeValue,
  parseJsonTree,
  removeNode,
  replaceNode,
} from "../system/json-text.ts";

/** The keys under which a handler may have a command. */
const COMMAND_KEYS = ["command", "bash", "powershell", "exec"];

const NO_OP = '{"type":"command","command":"true"}';

/** What distinguishes our settings entries from other people's. */
export interface OurEntries {
  /** The `command` or `prompt` of each of our handlers, and its `args` as JSON. */
  handlers: ReadonlySet<string>;
  /** The top-level keys to keep: those that we wrote under, and the platform's `ruleKeys`. */
  keys: ReadonlySet<string>;
  /** Whether to keep a variable of `env`. */
  keepsVariable(name: string, value: string): boolean;
}

function descendants(node: Node | undefined): Node[] {
  return node ? [node, ...(node.children ?? []).flatMap(descendants)] : [];
}

/**
 * The text with one more setting removed or disabled that could run a program, or undefined if none
 * is left.
 */
function nextEdit(text: string, root: Node, ours: OurEntries): string | undefined {
  for (const [key, value] of allProperties(root)) {
    const isInert = value.type === "boolean" || value.type === "number";
    if (key === "env") {
      const variable = allProperties(value).find(
        ([name, node]) => !ours.keepsVariable(name, String(node.value)),
      );
      if (variable) return removeNode(text, variable[1]);
    } else if (!isInert && !ours.keys.has(key)) {
      return removeNode(text, value);
    }
  }
  for (const node of descendants(root).filter(({ type }) => type === "object")) {
    const members = allProperties(node);
    const actions = members.filter(([key]) => [...COMMAND_KEYS, "prompt", "args"].includes(key));
    const texts = actions.map(([key, value]) =>
      key === "args" ? JSON.stringify(nodeValue(value)) : value.value,
    );
    if (texts.length > 0 && texts.every((each) => ours.handlers.has(each))) continue;
    if (["prompt", "agent", "http", "mcp_tool"].includes(nodeAt(node, ["type"])?.value)) {
      return replaceNode(text, node, NO_OP);
    }
    for (const [key, value] of members) {
      if (COMMAND_KEYS.includes(key) && value.type === "string" && value.value !== "true") {
        return replaceNode(text, value, '"true"');
      }
    }
  }
  return undefined;
}

/**
 * Edits a settings file so that only our hooks can run. Its structure is kept, including comments
 * and malformed entries, because those can make the CLI ignore the whole file.
 */
export function disableOtherHooks(settings: string, ours: OurEntries): string {
  for (let text = settings; ; ) {
    const { root, errors } = parseJsonTree(text, { allowTrailingComma: true });
    if (root?.type !== "object" || errors.length > 0) return "{ not JSON";
    const edited = nextEdit(text, root, ours);
    if (edited === undefined) return text;
    text = edited;
  }
}
