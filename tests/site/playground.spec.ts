import { expect } from "@playwright/test";
import { answersIn, answersOn, flagsOf, open, test } from "./fixtures.ts";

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

test("a pasted policy resolves as it does in the CLI", async ({ page, cli }) => {
  const selection = { platform: "claude-code", version: "latest" };
  await open(page, "playground/", selection);
  await page.getByLabel("ABP.md").fill(POLICY);
  const expected = answersIn(cli(["resolve", ...flagsOf(selection)], { "ABP.md": POLICY }));
  await expect.poll(() => answersOn(page)).toEqual(expected);
  await expect(page.locator(".answer").last()).toContainText("No recipe works");
  expect(page.url()).not.toContain("terraform");
});

test("a command is judged as `try` judges it", async ({ page, cli }) => {
  await open(page, "playground/");
  await page.getByLabel("ABP.md").fill(POLICY);
  await expect(page.locator("#resolution")).toContainText("Never destroy the stack.");
  for (const [command, outcome] of [
    ["sh -c 'env A=1 terraform destroy'", "refuse"],
    ["echo terraform destroy", "allow"],
    ["npm publish", "ask"],
    ["echo x > src/new.js", "refuse"],
    ["cat .claude/settings.json", "allow"],
    ["echo {} > .claude/settings.json", "refuse"],
  ]) {
    expect(cli(["try", command], { "ABP.md": POLICY }).outcome).toBe(outcome);
    await page.getByLabel("Try a command").fill(command);
    await expect(page.locator(".judgement")).toHaveAttribute("data-outcome", outcome);
  }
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
  await page.getByLabel("ABP.md").fill("- Never.\n  - kind: forbid-comand\n");
  await expect(page.locator("#policy-problem")).toContainText(/ABP\.md:2: .*forbid-command/);
  await expect(page.locator(".answer, .judgement")).toHaveCount(0);
});

test("pasted markup stays text", async ({ page }) => {
  const markup = '<img src=x onerror="document.title=1"><script>document.title=1</script>';
  await open(page, "playground/");
  await page
    .getByLabel("ABP.md")
    .fill(
      `- No ${markup}\n  - kind: forbid-command\n  - command: rm\n  - instead: \`${markup}\`\n`,
    );
  await page.getByLabel("Try a command").fill(`rm '${markup}'`);
  await expect(page.locator(".judgement")).toContainText(`Instead: ${markup}`);
  await expect(page.locator("#resolution")).toContainText(`No ${markup}`);
  await expect(page.locator(":is(#judgement, #resolution) :is(img, script)")).toHaveCount(0);

  await page.getByLabel("ABP.md").fill(`- No.\n  - kind: \`${markup}\`\n`);
  await expect(page.locator("#policy-problem")).toContainText("<img");
  await expect(page.locator("main img")).toHaveCount(0);
  await expect(page).toHaveTitle(/^Playground/);
});
