import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { drawn, flagsOf, open, stepArguments, test } from "./fixtures.ts";

const POLICY = `# Rules
1. Be brief.
2. Never destroy the stack.
   - kind: forbid-command
   - command: \`terraform destroy\`
   - except: \`terraform destroy -help\`
3. Ask before publishing.
   - kind: ask-first
   - command: \`npm publish\`
4. Leave these rules alone.
   - kind: protect-policy
5. Leave the sources alone.
   - kind: protect-path
   - path: \`src/**\`
   - barrier: boundary
`;

const INSTRUCTIONS = `# Notes

Never run \`git push --force\`.

## Rules
- Run: npm test
- Do not edit \`migrations/\`.
- Always answer in English.
- kind: Deployment
`;

const textField = (page) => page.getByLabel("Your CLAUDE.md");
const commandField = (page) => page.getByLabel("Try a command");
const shownPolicy = (page) => page.locator("[data-step=rule] code").last();

test("a pasted policy resolves as it does in the CLI", async ({ page, cli }) => {
  const selection = { platform: "claude-code", version: "latest" };
  await open(page, "playground/", selection);
  await textField(page).fill(POLICY);
  await expect(page.locator("[data-group=unmet]")).toContainText("Leave the sources alone.");
  const [{ choices }] = cli(["resolve", ...flagsOf(selection)], { "ABP.md": POLICY }).targets;
  const rows = await page
    .locator("[data-rule]")
    .evaluateAll((all) => all.map(({ dataset }) => [dataset.rule, dataset.recipe || null]));
  expect(Object.fromEntries(rows)).toEqual(
    Object.fromEntries(choices.map(({ rule, recipe }) => [rule, recipe])),
  );
  const gaps = await page.locator("[data-gaps] a").allTextContents();
  expect(new Set(gaps)).toEqual(new Set(choices.flatMap((choice) => choice.gaps)));
  expect(new URL(page.url()).search).not.toContain("terraform");

  await commandField(page).fill("rm src/a.js");
  await expect(page.locator(".judgement")).toContainText("But no recipe keeps this rule");
});

test("an instruction file and packs give the policy that init and add write", async ({
  page,
  cli,
  scratch,
}) => {
  await open(page, "playground/", { version: ">=2.1.285", scope: "user" });
  await textField(page).fill(INSTRUCTIONS);
  await commandField(page).fill("git push --force");
  await page.getByLabel("secrets").check();
  await expect(page.locator(".judgement")).toContainText("Rule 1 blocks it: Never run git push");
  await expect(page.locator("#text-problem")).toBeEmpty();
  await expect(page.locator("[data-group=enforced]")).toContainText("Do not edit migrations/.");
  const inView = page.locator("[data-group=in-view]");
  await expect(inView).toContainText("Always answer in English.");
  await expect(inView.locator(".label, .brick")).toHaveCount(0);

  cli(["init", "--from", "CLAUDE.md"], { "CLAUDE.md": INSTRUCTIONS });
  cli(["add", "secrets"]);
  const written = readFileSync(join(scratch.project, "ABP.md"), "utf8");
  await expect.poll(() => shownPolicy(page).textContent()).toBe(written);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Download ABP.md" }).click(),
  ]);
  expect(download.suggestedFilename()).toBe("ABP.md");
  expect(readFileSync(await download.path(), "utf8")).toBe(written);
  await expect(stepArguments(page, "install")).toHaveText(
    'install --claude ">=2.1.285" --scope user',
  );
});

test("the pretend project holds the paths that the rules name", async ({ page, cli }) => {
  const policy = "- Keep.\n  - kind: protect-path\n  - path: `migrations/**`, `db/{a,b}/*.sql`\n";
  const files = { "ABP.md": policy, "migrations/1.sql": "", "db/a/1.sql": "" };
  await open(page, "playground/");
  await textField(page).fill(policy);
  for (const [command, outcome] of [
    ["rm -rf mig*", "refuse"],
    ["rm -rf lib*", "allow"],
    ["find db -name '*.sql' -delete", "refuse"],
  ]) {
    expect(cli(["try", command], files).outcome).toBe(outcome);
    await commandField(page).fill(command);
    await expect(page.locator(".judgement")).toHaveAttribute("data-outcome", outcome);
  }
});

test("work outlasts a reload and Back, and its address opens it elsewhere", async ({
  page,
  browser,
}) => {
  const expectWork = async (on) => {
    await expect(textField(on)).toHaveValue("- Never run `make clean`.\n");
    await expect(on.getByLabel("cloud")).toBeChecked();
    await expect(on.locator(".judgement")).toContainText("blocks it: Never run make clean.");
    await expect(on.locator("#resolution h2")).toContainText("2.1.295");
  };
  await open(page, "playground/");
  await page.getByLabel("Version or range").fill("2.1.295");
  await textField(page).fill("- Never run `make clean`.\n");
  await page.getByLabel("cloud").check();
  await commandField(page).fill("make clean");
  await expectWork(page);
  await page.getByRole("link", { name: "Skip to the content" }).press("Enter");
  await expect(page).toHaveURL(/#text=/);
  await page.reload();
  await expectWork(page);

  await page.locator("[data-rule] a").first().click();
  await page.waitForURL(/kinds/);
  await page.goBack();
  await expectWork(page);

  const other = await browser.newPage();
  await other.goto(page.url());
  await expectWork(other);
  await other.close();
});

test("a text too long for an address says so, and still outlasts a reload", async ({ page }) => {
  const text = `${"Some words. ".repeat(7000)}\n\n- Never run \`make clean\`.\n`;
  await open(page, "playground/");
  await textField(page).fill(text);
  await expect(page.locator("#sharing")).toContainText("too long to share");
  await page.reload();
  await drawn(page);
  expect((await textField(page).inputValue()) === text).toBe(true);
});

test("a command is judged as `try` judges it", async ({ page, cli }) => {
  await open(page, "playground/");
  await textField(page).fill(POLICY);
  await expect(page.locator("#resolution")).toContainText("Never destroy the stack.");
  for (const [command, outcome] of [
    ["sh -c 'env A=1 terraform destroy'", "refuse"],
    ["echo terraform destroy", "allow"],
    ["npm publish", "ask"],
    ["echo x > src/new.js", "refuse"],
    ["Remove-Item -Recurse src", "refuse"],
    ["cat .claude/settings.json", "allow"],
    ["echo {} > .claude/settings.json", "refuse"],
  ]) {
    expect(cli(["try", command], { "ABP.md": POLICY }).outcome).toBe(outcome);
    await commandField(page).fill(command);
    await expect(page.locator(".judgement")).toHaveAttribute("data-outcome", outcome);
  }
});

test("a command can be read as PowerShell", async ({ page, cli }) => {
  const command = "ri -r src";
  expect(cli(["try", "--powershell", command], { "ABP.md": POLICY }).outcome).toBe("refuse");
  await open(page, "playground/");
  await textField(page).fill(POLICY);
  await commandField(page).fill(command);
  await expect(page.locator(".judgement")).toContainText("No enforced rule stops this command.");
  await page.getByLabel("Read it as PowerShell").check();
  await expect(page.locator(".judgement")).toHaveAttribute("data-outcome", "refuse");
});

test("the sample commands show what is stopped, let through and not seen", async ({ page }) => {
  await open(page, "playground/");
  const texts = [];
  for (const sample of await page.locator("[data-command]").all()) {
    await sample.click();
    texts.push(await page.locator(".judgement").innerText());
  }
  expect(texts.map((text) => text.split("\n")[0])).toEqual([
    "Blocked",
    "Allowed",
    "Blocked",
    "Blocked",
    "Allowed",
  ]);
  expect(texts.at(-1)).toContain("cannot tell");
});

test("a faulty policy is explained with its line, and gets no answer", async ({ page }) => {
  await open(page, "playground/");
  await textField(page).fill("- Never.\n  - kind: forbid-comand\n");
  await expect(page.locator("#text-problem")).toContainText(/ABP\.md:2: .*forbid-command/);
  await expect(page.locator("[data-rule], .judgement, [data-step]")).toHaveCount(0);
});

test("pasted markup stays text", async ({ page }) => {
  const markup = '<img src=x onerror="document.title=1"><script>document.title=1</script>';
  await open(page, "playground/");
  await textField(page).fill(
    `- No ${markup}\n  - kind: forbid-command\n  - command: rm\n  - instead: \`${markup}\`\n`,
  );
  await commandField(page).fill(`rm '${markup}'`);
  await expect(page.locator(".judgement")).toContainText(`Instead: ${markup}`);
  await expect(page.locator("#resolution")).toContainText(`No ${markup}`);
  await expect(page.locator(":is(#judgement, .live) :is(img, script)")).toHaveCount(0);

  await textField(page).fill(
    `- No.\n  - kind: forbid-command\n  - command: rm\n  - mode: \`${markup}\`\n`,
  );
  await expect(page.locator("#text-problem")).toContainText("<img");
  await expect(page.locator("main img")).toHaveCount(0);
  await expect(page).toHaveTitle(/^Playground/);
});
