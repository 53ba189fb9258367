import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { pack } from "../../site/data/pack.ts";
import { PLATFORMS } from "../../src/platforms/platforms.ts";
import { ROOT } from "./site-under-test.ts";

const readJson = (path) => JSON.parse(readFileSync(join(ROOT, path), "utf8"));

export const CLI = join(ROOT, readJson("package.json").bin["abp-recipes"]);
export const PHONE = { width: 390, height: 800 };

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

  /** A scratch home, and a scratch git project in it. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from the pattern.
  scratch: async ({}, use) => {
    const home = mkdtempSync(join(tmpdir(), "abp-site-"));
    const project = join(home, "project");
    execFileSync("git", ["init", "-q", "-b", "main", project], { env: { HOME: home } });
    await use({ home, project });
    rmSync(home, { recursive: true });
  },

  /** Runs the built CLI with `--json`, in the scratch project with these files. */
  cli: async ({ scratch: { home, project } }, use) => {
    await use((args, files = {}) => {
      for (const [path, text] of Object.entries(files)) {
        mkdirSync(dirname(join(project, path)), { recursive: true });
        writeFileSync(join(project, path), text);
      }
      const { stdout, stderr } = spawnSync(process.execPath, [CLI, ...args, "--json"], {
        cwd: project,
        env: { HOME: home },
        encoding: "utf8",
      });
      expect(stdout, stderr).not.toBe("");
      return JSON.parse(stdout);
    });
  },
});

/** The flags that ask the CLI what a selection asks the site. */
export function flagsOf({ platform, version, scope = "project", os, allow }) {
  const consent = allow ? ["--allow", allow] : [];
  return [
    `--${PLATFORMS[platform].flag}`,
    version,
    "--scope",
    scope,
    ...consent,
    ...(os ? ["--os", os] : []),
  ];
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

/** The arguments of a step's line, without the part that fetches the CLI. */
export const stepArguments = (page, step) => page.locator(`[data-step=${step}] .command b`);

/** What the rows of answers show, in the terms of `resolve --json`. */
export function answersOn(page) {
  return page.locator(".answer").evaluateAll((rows) =>
    rows.map((row) => ({
      kind: row.dataset.kind,
      recipe: row.dataset.recipe || null,
      barrier: row.querySelector(".barrier").textContent,
      evidence: row.querySelector(".label")?.textContent ?? "untested",
      gaps: [...row.querySelectorAll("[data-gaps] a")].map((link) => link.textContent).sort(),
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
    gaps: gaps.toSorted(),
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
    compatibility: "compatibility/?version=2.1.295#release-2.1.295",
    upgrade: "upgrade/",
    playground: "playground/",
    docs: "docs/",
    manual: "docs/barriers/",
    start: "docs/getting-started/",
    feed: "feed/",
    missing: "404.html",
  };
}
