import { posix } from "node:path";
import type { SatteriProcessorOptions } from "@astrojs/markdown-satteri";
import { BARRIERS } from "../../src/model/vocabulary.ts";
import { gapAnchor } from "../data/entries.ts";

type Plugin = NonNullable<SatteriProcessorOptions["hastPlugins"]>[number];

/** The page that shows a file of the repository, if one does. */
function findPage(file: string): string | undefined {
  return file
    .match(/^(docs\/[^/]+)\.md$|^(recipes\/.+)\.mdx$/)
    ?.slice(1)
    .find(Boolean);
}

/** The anchor of a table's row that explains a gap or a doctor code, from the text of its first cell. */
function rowAnchor(page: string | undefined, cell: string): string | undefined {
  const [, first, kind] = /^([a-z0-9-]+)(?:.*, for ([a-z-]+))?/.exec(cell) ?? [];
  if (page === "docs/gaps") return first && gapAnchor(first, kind);
  return page === "docs/doctor" && first === cell ? first : undefined;
}

/**
 * Adapts the repository's Markdown to the site: a link to a file points to that file's page, a wide
 * table scrolls, a gap's or a doctor code's row gets an anchor, and the table of barriers gets their
 * icons. A link to a file with no page points to `source`, or becomes plain text.
 */
export function manualPlugin(root: URL, source: URL | undefined): Plugin {
  const toRepositoryPath = (address: URL): string =>
    posix.relative(root.pathname, address.pathname);
  return {
    name: "manual",
    element: [
      {
        filter: ["a"],
        visit(node, context) {
          const href = String(node.properties.href);
          if (!context.fileURL || href.startsWith("#") || URL.canParse(href)) return;
          const target = new URL(href, context.fileURL);
          const [from, to] = [context.fileURL, target].map((each) =>
            findPage(toRepositoryPath(each)),
          );
          if (from && to) {
            context.setProperty(node, "href", `${posix.relative(from, to) || "."}/${target.hash}`);
          } else {
            context.setProperty(
              node,
              "href",
              source ? new URL(toRepositoryPath(target), source).href : null,
            );
          }
        },
      },
      {
        filter: ["code"],
        visit(node, context) {
          const word = context.textContent(node);
          const parent = context.parent(node);
          const fillsCell =
            parent.type === "element" && parent.tagName === "td" && parent.children.length === 1;
          const isAboutBarriers = context.fileURL?.pathname.endsWith("/barriers.md");
          if (!isAboutBarriers || !fillsCell || !BARRIERS.some((each) => each === word)) return;
          const properties = { className: ["barrier"], dataBarrier: word };
          const children = [{ type: "text" as const, value: word }];
          context.replaceNode(node, { type: "element", tagName: "span", properties, children });
        },
      },
      {
        filter: ["tr"],
        visit(node, context) {
          const cell = node.children.find((child) => child.type === "element");
          if (!context.fileURL || !cell) return;
          const page = findPage(toRepositoryPath(context.fileURL));
          const anchor = rowAnchor(page, context.textContent(cell));
          if (anchor) context.setProperty(node, "id", anchor);
        },
      },
      {
        filter: ["table"],
        visit(node, context) {
          const properties = { className: ["scrolls"], tabIndex: 0 };
          context.wrapNode(node, { type: "element", tagName: "div", properties, children: [] });
        },
      },
    ],
  };
}
