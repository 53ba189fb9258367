import type { Enforcer } from "../model/policy.ts";
import { InputError } from "../system/errors.ts";
import {
  type Field,
  itemText,
  looksLikeKey,
  namesKind,
  parseField,
  refuseUnreadKey,
} from "./fields.ts";
import { RESERVED_KEYS, RULE_KEYS } from "./keys.ts";
import type { Block, Item } from "./outline.ts";
import { isPublishedTable, publishedTableToDrafts } from "./tables/published.ts";
import { tableToDrafts } from "./tables/rule-table.ts";

/** A rule before its keys are checked. */
export interface Draft {
  line: number;
  /** The rule's text and possible keys, in order. A field that is not a key counts as text. */
  parts: (string | Field)[];
  enforcer?: Enforcer;
}

const hasKind = ({ parts }: Draft): boolean =>
  parts.some((part) => typeof part !== "string" && part.key === "kind");

/** One draft for each list item and each row of a table of rules. */
export function collectDrafts(blocks: Block[], file: string): Draft[] {
  const isPublished = blocks.some((block) => block.type === "table" && isPublishedTable(block));
  return blocks.flatMap((block, index) => {
    if (block.type === "item") {
      const drafts = itemToDrafts(block, file, blocks[index - 1]);
      // In the published format, lists describe the agent and its mandate.
      return isPublished ? drafts.filter(hasKind) : drafts;
    }
    if (block.type === "table") {
      return (isPublishedTable(block) ? publishedTableToDrafts : tableToDrafts)(block, file);
    }
    if (block.type === "markup-error")
      throw new InputError(block.message, { file, line: block.line });
    for (const line of block.lines) refuseUnreadKey(line, file, "outside");
    return [];
  });
}

function itemToDrafts(item: Item, file: string, above?: Block): Draft[] {
  const own = parseField(item);
  if (own && isStrayKey(own, above)) {
    throw new InputError(
      `"${own.label}:" belongs to no rule. Indent it as a bullet under the rule's words.`,
      { file, line: item.line },
    );
  }
  const draft: Draft = { line: item.line, parts: [] };
  const nested: Draft[] = [];

  function addText(each: Item): void {
    for (const [index, line] of each.lines.entries()) {
      refuseUnreadKey(line, file, index ? "wrapped" : "first");
    }
    draft.parts.push(itemText(each));
  }
  function addChildren(parent: Item): void {
    for (const child of parent.children) {
      const field = parseField(child);
      const isKey = field && RULE_KEYS.includes(field.key);
      if (!isKey && startsRule(child)) {
        nested.push(...itemToDrafts(child, file));
      } else if (field) {
        for (const line of child.lines.slice(1)) refuseUnreadKey(line, file, "wrapped");
        draft.parts.push(field);
        // Bullets under a bare "path:" are its values.
        if (field.value || !isKey) addChildren(child);
      } else {
        if (takesValues(parent)) refuseBareValue(child, file);
        addText(child);
        addChildren(child);
      }
    }
  }
  if (!startsRule(item)) {
    for (const code of item.code) refuseFencedKeys(code, item.line, file);
  }
  addText(item);
  addChildren(item);
  return [draft, ...nested].filter(({ parts }) => parts.some(Boolean));
}

function takesValues(item: Item): boolean {
  return startsRule(item) || RESERVED_KEYS.includes(parseField(item)?.key ?? "");
}

function refuseBareValue(item: Item, file: string): void {
  if (!/^`[^`]+`$/.test(itemText(item))) return;
  throw new InputError("This value has no key. Put its key and a colon before it.", {
    file,
    line: item.line,
  });
}

function refuseFencedKeys(code: string, line: number, file: string): void {
  if (!namesKind(/^kind: *(.*)/.exec(code)?.[1] ?? "")) return;
  throw new InputError("Keys in a code fence are not read. Write each as a bullet.", {
    file,
    line,
  });
}

/** A sub-bullet with a kind of its own is a rule of its own. */
function startsRule(item: Item): boolean {
  return item.children.some((child) => parseField(child)?.key === "kind");
}

/** "- run: `npm test`" is an ordinary rule, unless it is an unindented key of the rule above. */
function isStrayKey(field: Field, above: Block | undefined): boolean {
  const mayBeKey = field.key === "kind" || (above?.type === "item" && startsRule(above));
  return mayBeKey && RESERVED_KEYS.includes(field.key) && looksLikeKey(field);
}
