import type { MarkdownInstance } from "astro";
import { pathTo } from "./paths.ts";

/** One file of `docs/`. */
export interface ManualPage {
  slug: string;
  title: string;
  /** Its first sentence, as plain text. */
  summary: string;
  markdown: MarkdownInstance<object>;
}

const SECTIONS: Record<string, string[]> = {
  Start: ["getting-started", "team", "troubleshooting", "glossary"],
  "Write rules": ["init", "packs", "policy"],
  "Put them in force": ["install", "verify", "platforms", "systems", "ci"],
  "Live with them": ["living", "doctor", "gaps", "audit", "cliff", "feed"],
  "How rules are kept": [
    "barriers",
    "keep-in-view",
    "canary",
    "gates",
    "shims",
    "masking",
    "changes",
    "second-reader",
    "resident",
  ],
  Reference: [],
  "Work on it": ["recipes", "lab", "architecture", "workflows", "website", "feed-operations"],
};

function firstSentence(text: string): string {
  const paragraph = text
    .split(/\n\s*\n/)
    .find((each) => /^[\w`[*]/.test(each) && !/^```/.test(each));
  const plain = (paragraph ?? "").replace(/\[([^\]]*)\]\([^)]*\)/g, "$1").replace(/[`*]/g, "");
  return plain.replace(/\s+/g, " ").split(/(?<=\.) /)[0] ?? "";
}

const files = import.meta.glob<MarkdownInstance<object>>("../../docs/*.md", { eager: true });

export const manual: ManualPage[] = Object.entries(files).map(([file, markdown]) => {
  const slug = file.replace(/^.*\/|\.md$/g, "");
  const title = markdown.getHeadings()[0]?.text ?? slug;
  return { slug, title, summary: firstSentence(markdown.rawContent()), markdown };
});

const placed = Object.values(SECTIONS).flat();

/**
 * The manual in reading order. Pages that no section lists go in the section with an empty list.
 */
export const manualSections = Object.entries(SECTIONS).map(([title, slugs]) => ({
  title,
  pages:
    slugs.length > 0
      ? slugs.flatMap((slug) => manual.filter((page) => page.slug === slug))
      : manual.filter(({ slug }) => !placed.includes(slug)),
}));

export function manualPath(slug: string): string {
  return pathTo(`docs/${slug}/`);
}
