import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { pack } from "../../site/data/pack.ts";
import { PLATFORMS } from "../../src/platforms/platforms.ts";
import { ROOT } from "./site-under-test.ts";

const readJson = (path) => JSON.parse(readFileSync(join(ROOT, path), "utf8"));

/** The catalogue that the CLI ships with, which the site must match. */
export const shippedCatalogue = () => readJson("dist/catalogue.json");

export const test = base.extend({
  /** Every test fails on a console error, a failed request or a request to another host. */
  context: async ({ context, baseURL, toleratesErrors }, use) => {
    const faults = [];
    const { origin } = new URL(baseURL);
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("console", (message) => {
      if (message.type() === "error" && !toleratesErrors) faults.push(message.text());
    });
    context.on("request", (request) => {
      if (new URL(request.url()).origin !== origin) faults.push(`A request to ${request.url()}`);
    });
    await use(context);
    expect(faults).toEqual([]);
  },

  toleratesErrors: [false, { option: true }],

  /** Runs the built CLI with `--json`, in a scratch home and a scratch project with these files. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from the pattern.
  cli: async ({}, use) => {
    const folder = mkdtempSync(join(tmpdir(), "abp-site-"));
    const project = join(folder, "project");
    mkdirSync(join(project, ".git"), { recursive: true });
    const program = join(ROOT, readJson("package.json").bin["abp-recipes"]);
    await use((args, files = {}) => {
      for (const [path, text] of Object.entries(files)) writeFileSync(join(project, path), text);
      const { stdout, stderr } = spawnSync(process.execPath, [program, ...args, "--json"], {
        cwd: project,
        env: { HOME: folder },
        encoding: "utf8",
      });
      expect(stdout, stderr).not.toBe("");
      return JSON.parse(stdout);
    });
    rmSync(folder, { recursive: true });
  },
});

/** The flags that ask the CLI what a selection asks the site. */
export function flagsOf({ platform, version, scope = "project", allow }) {
  const consent = allow ? ["--allow", allow] : [];
  return [`--${PLATFORMS[platform].flag}`, version, "--scope", scope, ...consent];
}

/** Opens a page, and waits until its scripts have drawn it. */
export async function open(page, path, selection) {
  await page.goto(selection ? `${path}?${new URLSearchParams(selection)}` : path);
  await drawn(page);
}

export async function drawn(page) {
  await page.waitForLoadState();
  await expect(page.locator("#picker fieldset[disabled]")).toHaveCount(0);
}

/** Gives the browser another catalogue than the one that the site was built from. */
export function serveCatalogue(page, catalogue) {
  return page.route("**/packed-*.json", (route) => route.fulfill({ json: pack(catalogue) }));
}

/** What the rows of answers show, in the terms of `resolve --json`. */
export function answersOn(page) {
  return page.locator(".answer").evaluateAll((rows) =>
    rows.map((row) => ({
      kind: row.dataset.kind,
      recipe: row.dataset.recipe || null,
      barrier: row.querySelector(".barrier").textContent,
      evidence: row.querySelector(".label")?.textContent ?? "untested",
      gaps: [...row.querySelectorAll("[data-gaps] a")].map((link) => link.textContent),
      upgrade: row.querySelector(".later b")?.textContent ?? null,
    })),
  );
}

export function answersIn({ targets: [{ choices }] }) {
  return choices.map(({ kind, recipe, barrier, evidence, gaps, upgrade }) => ({
    kind,
    recipe,
    barrier,
    evidence,
    gaps,
    upgrade: upgrade?.version ?? null,
  }));
}

/** One page of each template. */
export function samplePages() {
  const { recipes, platforms } = shippedCatalogue();
  const [widest] = recipes.toSorted((a, b) => b.kinds.length - a.kinds.length);
  const unmeasured = platforms[0].releases.findLast(
    (each) => !platforms[0].measured.includes(each),
  );
  return {
    home: `./?version=${unmeasured ?? "latest"}`,
    kinds: "kinds/",
    kind: "kinds/forbid-command/",
    recipes: "recipes/",
    recipe: `recipes/${widest.id}/#check-plain`,
    compatibility: "compatibility/",
    upgrade: "upgrade/",
    playground: "playground/",
    docs: "docs/",
    manual: "docs/barriers/",
    feed: "feed/",
    missing: "404.html",
  };
}
