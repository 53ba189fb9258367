import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { DRIVERS } from "../../src/harness/drivers.ts";
import { fetchRelease } from "../../src/harness/releases/cache.ts";
import { PLATFORMS } from "../../src/platforms/platforms.ts";
import { CLI, open, shippedCatalogue } from "./fixtures.ts";
import { OUT_DIR, ROOT } from "./site-under-test.ts";
import { NPM_RELEASES, test } from "./stranger.ts";

for (const npmVersion of Object.keys(NPM_RELEASES)) {
  test(`the home page's lines install the rules in an empty home, under npm ${npmVersion}`, async ({
    page,
    stranger,
    scratch,
  }) => {
    const { run } = await stranger(npmVersion);
    expect((await run("npm --version")).output).toContain(`${npmVersion}.`);
    await open(page, "./");
    const lines = page.locator(":is([data-step=rule], [data-step=install]) .command");
    for (const line of await lines.allTextContents()) {
      const { status, output } = await run(line, { typed: "y" });
      expect(status, `${line}\n${output}`).toBe(0);
    }
    const read = (...path) => readFileSync(join(...path), "utf8");
    expect(read(scratch.project, ".abp/rules.json")).toContain("git push --force");
    expect(read(scratch.project, ".claude/settings.json")).toContain("PreToolUse");
    expect(read(scratch.project, ".abp/runtime.cjs") === read(ROOT, "dist/runtime.cjs")).toBe(true);
  });
}

test("the getting-started page's commands print what it shows, on a real CLI", async ({
  page,
  stranger,
}) => {
  await open(page, "docs/getting-started/");
  const steps = await page.locator("article .snippet").evaluateAll((snippets) =>
    snippets.map((snippet) => ({
      line: snippet.querySelector("code").textContent,
      shown: snippet.nextElementSibling.closest("pre")?.textContent,
    })),
  );
  const { bin, run } = await stranger(12);
  const globalInstall = steps.pop();
  expect((await run(globalInstall.line)).status).toBe(0);
  expect((await run("abp-recipes --help")).output).toContain("verify");

  // The agent's CLI runs with no network, so npx fetches the package beforehand.
  expect((await run(steps[0].line.replace(/init$/, "--version"))).status).toBe(0);
  const { id, program, config } = PLATFORMS["claude-code"];
  const version = shippedCatalogue()
    .platforms.find((each) => each.id === id)
    .measured.at(-1);
  const release = await fetchRelease(DRIVERS[id].packageSpec(version));
  symlinkSync(DRIVERS[id].startCommand(release, process.execPath)[0], join(bin, program));
  const managed = config.managedFolders.linux;
  const masks = existsSync(managed) ? ["--tmpfs", managed] : [];
  const wrapper = ["bwrap", "--unshare-net", "--dev-bind", "/", "/", ...masks];

  expect(steps.map(({ line }) => line.split(" ")[3])).toContain("verify");
  for (const { line, shown } of steps) {
    // The page goes on to the install by itself, so the offers of `init` are declined.
    const typed = line.endsWith(" init") ? "n" : "y";
    const variables = { npm_config_offline: "true" };
    const { status, output } = await run(line, { typed, wrapper, variables });
    for (const part of shown.split(/^…\n?/m)) {
      expect(output.replaceAll("\r", ""), line).toContain(part.trim());
    }
    expect(status, output).toBe(shown.startsWith("Blocked.") ? 1 : 0);
  }
});

test("the rule and line of every recipe page install the recipe that the page names", async ({
  page,
  scratch,
}) => {
  const pages = shippedCatalogue().recipes.flatMap(({ id, kinds }) =>
    kinds.map((kind, index) => `recipes/${id}/${index ? `${kind}/` : ""}index.html`),
  );
  const sections = pages.map(
    (path) => readFileSync(join(OUT_DIR, path), "utf8").match(/<ol class="steps">.*?<\/ol>/s)?.[0],
  );
  expect(pages.filter((_, index) => !sections[index])).toEqual([]);
  await page.setContent(sections.join(""));
  const offers = await page.locator(".steps").evaluateAll((all) =>
    all.map((steps) => ({
      rule: steps.querySelector("[data-step=rule] pre").textContent,
      recipe: steps.querySelector("[data-installs]").dataset.installs,
      words: steps.querySelector("[data-step=install] .command b").textContent,
    })),
  );
  expect(offers.filter(({ rule }) => rule.includes("recipe:"))).toEqual([]);

  // Pages with the same line share a project, which gets each of their rules once.
  for (const [index, [words, group]] of [...Map.groupBy(offers, (each) => each.words)].entries()) {
    const recipeByRule = new Map(group.map(({ rule, recipe }) => [rule, recipe]));
    const project = join(scratch.home, String(index));
    mkdirSync(project);
    execFileSync("git", ["init", "-q"], { cwd: project });
    writeFileSync(join(project, "ABP.md"), `${[...recipeByRule.keys()].join("\n")}\n`);
    const out = words.includes("--scope managed") ? "--out bundle" : "";
    const line = `"${process.execPath}" "${CLI}" ${words} ${out} --yes --json`;
    const { status, stdout, stderr } = spawnSync("sh", ["-c", line], {
      cwd: project,
      env: { HOME: scratch.home, PATH: "/usr/bin:/bin" },
      encoding: "utf8",
    });
    expect(status, `${words}\n${stderr}`).toBe(0);
    const { applied, targets } = JSON.parse(stdout);
    const installed = targets[0].choices.filter(({ rule }) => rule).map(({ recipe }) => recipe);
    expect({ applied, installed }, words).toEqual({
      applied: true,
      installed: [...recipeByRule.values()],
    });
  }
});
