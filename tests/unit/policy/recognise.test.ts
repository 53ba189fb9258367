import { expect, test } from "vitest";
import { liftRules } from "../../../src/policy/init/lift.ts";
import { REPOSITORY } from "../../support/repository.ts";
import { judgeOutcome } from "../gates/support.ts";

const withKinds = (markdown) =>
  liftRules(markdown, REPOSITORY)
    .rules.filter(({ kind }) => kind !== "keep-in-view")
    .map(({ kind, params }) => [kind, params]);

const forbid = (...command) => ["forbid-command", { command }];
const replace = (command, instead, more) => [
  "forbid-command",
  { command, instead: [instead], ...more },
];
const ask = (...command) => ["ask-first", { command }];
const branch = (...branch) => ["protect-branch", { branch }];
const before = (command, ...run) => ["check-before", { command: [command], run }];
const protect = (...path) => ["protect-path", { path }];
const content = (pattern, more) => [
  "forbid-content",
  { pattern: [pattern], path: ["*.ts"], ...more },
];
const NOT_IN_SCRIPTS = { "in-scripts": ["no"] };

test.each([
  ["Never run `git reset --hard`.", forbid("git reset --hard")],
  ["Do **not** run `make clean`.", forbid("make clean")],
  ["**NEVER** run `a b`, `c` or `d`!", forbid("a b", "c", "d")],
  ["NEVER run: `pnpm dev`, `pnpm start`", forbid("pnpm dev", "pnpm start")],
  ["IMPORTANT: You must not run `make clean`: it takes an hour.", forbid("make clean")],
  [
    "Don't use `pip install`. Use `uv add` instead.",
    replace(["pip install"], "uv add", NOT_IN_SCRIPTS),
  ],
  ["**Never use `git add -A`** — use `git add -u`", replace(["git add -A"], "git add -u")],
  ["Use pnpm, not npm.", replace(["npm"], "pnpm")],
  ["Always use `pnpm` (not `npm` or `yarn`)", replace(["npm", "yarn"], "pnpm")],
  ["ONLY use uv, NEVER poetry", replace(["poetry"], "uv")],
  ["Use uv instead of pip3", replace(["pip3"], "uv")],
  ["**Package manager**: pnpm (not npm)", replace(["npm"], "pnpm")],
  ["Only use pnpm.", replace(["npm", "yarn", "bun"], "pnpm")],
  ["Use `pnpm test`, not `vitest`.", replace(["vitest"], "pnpm test", NOT_IN_SCRIPTS)],
  [
    "Always pass `--frozen` to `uv run`.",
    replace(["uv run"], "uv run --frozen", { except: ["uv run --frozen"] }),
  ],
  [
    "Never use `npm install`, use `pnpm install`.",
    replace(["npm install"], "pnpm install", NOT_IN_SCRIPTS),
  ],
  [
    "Use `uv run pytest`, not `pytest`.",
    replace(["pytest"], "uv run pytest", { ...NOT_IN_SCRIPTS, except: ["uv run pytest"] }),
  ],
  ["Never force-push.", forbid("git push --force")],
  ["Never use `--no-verify`.", forbid("git commit --no-verify", "git push --no-verify")],
  ["Never open an issue or create a PR.", forbid("gh issue create", "gh pr create")],
  ["Never run `npm publish` without asking.", ask("npm publish")],
  ["Do not commit or push unless the user asks.", ask("git commit", "git push")],
  ["Only commit when asked.", ask("git commit")],
  ["Ask before adding dependencies.", ask("pnpm add")],
  ["Never commit or push to `main`.", branch("main")],
  ["Do not push directly to main or develop.", branch("main", "develop")],
  ["Always work on a feature branch.", branch("trunk")],
  ["Do not edit `dist/`.", ["protect-path", { path: ["dist/"] }]],
  [
    "Never modify files in `src/**/gen/` by hand — they are generated.",
    ["protect-path", { path: ["src/**/gen/"], "written-by": ["pnpm"] }],
  ],
  [
    "`man/`: generated. Don't edit directly, regenerate with `make man`",
    ["protect-path", { path: ["man/"], "written-by": ["make man"] }],
  ],
  [
    "Never edit the lock file.",
    ["protect-path", { path: ["pnpm-lock.yaml"], "written-by": ["pnpm"] }],
  ],
  ["Never edit existing files in `db/`.", ["protect-path", { path: ["db/"], allow: ["create"] }]],
  ["Never read `.env` files.", ["protect-secret", { path: [".env"] }]],
  [
    "Read `package.json` before editing `src/`.",
    ["read-first", { read: ["package.json"], path: ["src/"] }],
  ],
  ["Never commit `.env`.", ["never-commit", { path: [".env"] }]],
  [
    "If you change `db/`, update `docs/db.md`.",
    ["change-together", { path: ["db/"], with: ["docs/db.md"] }],
  ],
  ["Run `just f` and `just l` before committing.", before("git commit", "just f", "just l")],
  [
    "Before you push, run the tests and the linter.",
    before("git push", "pnpm run test", "pnpm run lint"),
  ],
  [
    "Always run pre-commit before opening a PR.",
    before("gh pr create", "pre-commit run --all-files"),
  ],
  ["Never commit without running `make check`.", before("git commit", "make check")],
  ["Tests must pass before committing.", before("git commit", "pnpm run test")],
  ["Run `pnpm check` after any code change.", ["check-before-done", { run: ["pnpm check"] }]],
  [
    "After editing `db/`, run `make types`.",
    ["check-before-done", { run: ["make types"], path: ["db/"] }],
  ],
  [
    "Never use `console.log`.",
    ["forbid-content", { pattern: ["\\bconsole\\.log\\b"], path: ["*.ts"] }],
  ],
  [
    "In tests, never use `.only`.",
    ["forbid-content", { pattern: ["\\.only\\b"], path: ["test/", "*.test.*"] }],
  ],
  ["FORBIDDEN: `uv pip install`, `@latest` syntax", forbid("uv pip install")],
  [
    "Never disable ESLint rules.",
    ["forbid-content", { pattern: ["eslint-disable"], path: ["*.ts"] }],
  ],
  [
    "Use arktype, not zod.",
    [
      "forbid-content",
      { pattern: [`(from |require\\()["']zod["'/]`], path: ["*.ts"], instead: ["arktype"] },
    ],
  ],
  ["Never use npm or yarn.", forbid("npm", "yarn")],
  ["Never run `make all`: it is not needed.", forbid("make all")],
  [
    "Commits: Conventional Commits (`fix: a`)",
    ["commit-message", { pattern: ["^[a-z]+(\\(.+\\))?!?: "] }],
  ],
  ["No force pushes.", forbid("git push --force")],
  ["Never amend commits (`--amend`).", forbid("git commit --amend")],
  ["Never run `eslint`, `npx eslint`, or any other linter.", forbid("eslint", "npx eslint")],
  ["Never run risky commands such as `git clean -fd`.", forbid("git clean -fd")],
  [
    "Use pnpm for package management.",
    replace(["npm install", "yarn install", "yarn add", "bun install", "bun add"], "pnpm"),
  ],
  [
    "Open PRs as drafts.",
    replace(["gh pr create"], "gh pr create --draft", { except: ["gh pr create --draft"] }),
  ],
  ["Avoid adding dependencies without approval.", ask("pnpm add")],
  ["**Ask first:** committing or pushing", ask("git commit", "git push")],
  ["Do not edit `dist/` unless asked.", ["ask-first", { path: ["dist/"] }]],
  ["Files under `vendor/` must not be modified.", protect("vendor/")],
  ["`vendor/` - other people's code (do not edit)", protect("vendor/")],
  ["Do not modify config files (`a.json`, `b.json`).", protect("a.json", "b.json")],
  ["Never touch CHANGELOG.md.", protect("CHANGELOG.md")],
  [
    "Never commit secrets or API keys.",
    ["never-commit", { path: [".env", ".env.local", ".env.*.local", "id_rsa", "id_ed25519"] }],
  ],
  [
    "When writing tests, read [package.json](package.json).",
    ["read-first", { read: ["package.json"], path: ["test/", "*.test.*"] }],
  ],
  [
    "Update `docs/db.md` whenever you modify `db/`.",
    ["change-together", { path: ["db/"], with: ["docs/db.md"] }],
  ],
  ["Before opening a PR, make sure `make test` passes.", before("gh pr create", "make test")],
  ["Format the code with `make fmt` before committing.", before("git commit", "make fmt")],
  ["`make lint` - run before every commit", before("git commit", "make lint")],
  [
    "Run the linter before marking a task as complete.",
    ["check-before-done", { run: ["pnpm run lint"] }],
  ],
  [
    "Run `cargo fmt` after editing Rust files.",
    ["check-before-done", { run: ["cargo fmt"], path: ["*.rs"] }],
  ],
  ["No `export =`.", content("\\bexport =")],
  ["No default exports.", content("^export default\\b")],
  ["`eval()` is forbidden.", content("\\beval\\(")],
  ["Do not use `current_user`.", content("\\bcurrent_user\\b")],
  ["Never import from `lodash`.", content(`(from |require\\()["']lodash["'/]`)],
  [
    "Never use `console.log` (except in tests).",
    content("\\bconsole\\.log\\b", { except: ["test/", "*.test.*"] }),
  ],
  ["All commits must be signed off.", ["commit-message", { pattern: ["Signed-off-by:"] }]],
  ["Never put `#wip` in a commit message.", ["commit-message", { forbid: ["#wip"] }]],
  ["Use conventional commits.", ["commit-message", { pattern: ["^[a-z]+(\\(.+\\))?!?: "] }]],
  ["Never add Co-Authored-By lines.", ["commit-message", { forbid: ["[Cc]o-[Aa]uthored-[Bb]y:"] }]],
])("%s gets a kind", (text, reading) => {
  expect(withKinds(`- ${text}`)).toEqual([reading]);
});

test.each([
  ["Never run:\n\n- `make clean`", forbid("make clean")],
  ["## Forbidden commands\n\n- `git stash` - it hides work", forbid("git stash")],
  ["## Forbidden\n\nThese lose work:\n\n- `git stash`", forbid("git stash")],
  ["## Off limits\n\n- `.env`", ["protect-secret", { path: [".env"] }]],
  ["Do not edit these files:\n\n- `vendor/`", ["protect-path", { path: ["vendor/"] }]],
  ["## Before committing\n\n- Run `make lint` to find faults", before("git commit", "make lint")],
  ["## Ask first\n\n- Adding new dependencies", ask("pnpm add")],
  ["## Pre-commit checklist\n\n- [ ] `make test` passes", before("git commit", "make test")],
  ["Before pushing, ensure:\n\n- Tests pass (`make test`)", before("git push", "make test")],
  [
    "## Tasks\n\n```\nmake docs\nmake fmt # run before committing\n```",
    before("git commit", "make fmt"),
  ],
  ["Always run these before pushing:\n\n```\nmake test\n```", before("git push", "make test")],
  [
    "## Commands\n\n```\n# Required before committing\nmake fmt\n\n# Docs\nmake docs\n```",
    before("git commit", "make fmt"),
  ],
])("%j gets a kind", (markdown, reading) => {
  expect(withKinds(markdown)).toEqual([reading]);
});

test.each([
  "- Never run `terraform apply` in production.",
  "- Never run `pytest`. The exception is CI.",
  "- Never run `rm -rf <folder>`.",
  "- Use tabs, not spaces.",
  "- Only use yarn.",
  "- Use pnpm, not npm, in the web folder.",
  "- Do not change `process.env`.",
  "- Never force-push to main.",
  "- Never forget to run `npm test`.",
  "- Always run `npm test`.",
  "- You need not run `npm test` before committing.",
  "- Do not run `npm test` before committing.",
  "- Run `pnpm test --watch` before committing.",
  "- Run the relevant tests before pushing.",
  "- If the build is red, never run `make clean`.",
  "- On Windows: never run `make clean`.",
  "- When releasing:\n  - Never run `make clean`.",
  "- Never run tests directly\n  - `make test` - does it all",
  "## Forbidden\n\nThese are fine:\n\n- `git stash`",
  "## Forbidden\n\nUse instead:\n\n- `git stash`",
  "- Use `pnpm run test`, not `pnpm test`.",
  "- Never delete files in `test/`.",
  "- Don't read `pnpm-lock.yaml`, it's too large.",
  "- Never use `print()`.",
  "- Never use `requirements.txt`.",
  "- Use arktype instead of Date.",
  "- Never use `git stash`. You can use it when asked.",
  "- Never run `pnpm lint`.\n  - Exception: before a release.",
  "## Forbidden commands\n\n- `git push` (to main)\n- `docker` — in production",
  "## Before committing\n\n- `pnpm migrate` (if the schema changed)",
  "## Off limits\n\n- `package.json` - the version field",
  "## Frontend (`web/`)\n\n- Use yarn, not pnpm.",
  "## When releasing\n\n### Steps\n\n- Never run `pnpm build`.",
  "- Never commit unless the tests pass.",
  "- Never commit without asking yourself whether it works.",
  "- Do not use any.",
  "- No emojis.",
  "- Change the source, never the `a.b`.",
  "- Never use `.yaml`.",
  "- Store it in `a.b`, never `c.d`.",
  "- No `setup_file` - the runner finds it.",
  "- Avoid `cd`.",
  "- Prefer `rg` over `grep`.",
  "- Never use `useEffect` for data fetching.",
  "- Never use `a.b` or timers in hot paths.",
  "- Never use `a.b` (frontend).",
  "- Never use `a.b` (applies only to the server).",
  "- `useMemo` is not allowed in server components.",
  "## Response schemas\n\n- Use `.nullish()` instead of `.optional()`.",
  "- Never import from `lodash`; use `lodash/fp`.",
  "- Never use `.unwrap()`.",
  "- Never run `make` and walk away.",
  "- Never run tests directly: `make test`",
  "- Never edit `src/a.ts` without updating `docs/a.md`.",
  "- Do not edit generated files.",
  "- Tests run before every commit.",
  "- Run the affected tests after changes: `pnpm test some/module`",
  "- Run `make lint` before committing, if possible.",
  "- Conventional commits are not required.",
  "- Conventional commit prefixes like `fix:` add noise.",
  "- Conventional Commits: not required.",
  "- Run `make lint` before committing (this is not mandatory).",
  "- Read `missing.md` before making changes.",
  "## Before committing\n\n```\ngit add -A\n```",
])("%j gets none", (markdown) => {
  expect(withKinds(markdown)).toEqual([]);
});

test("the pattern for `any` finds the type, and not the word", () => {
  const [[, { pattern }]] = withKinds("- No `any` types.");
  const lines = ["let a: any;", "b as any", "new Map<any, string>()", "// Note: any value will do"];
  expect(lines.map((line) => new RegExp(pattern[0], "m").test(line))).toEqual([
    true,
    true,
    true,
    false,
  ]);
});

const liftOne = (sentence, ...files) =>
  liftRules(`- ${sentence}`, { ...REPOSITORY, files: [...REPOSITORY.files, ...files] }).rules[0];

test.each([
  ["Never use `console.log`.", "enforce"],
  ["Avoid using `console.log`.", "ask"],
  ["No `console.log` unless absolutely necessary.", "ask"],
  ["Prefer `log.info` over `console.log`.", "ask"],
  ["Never use `.unwrap()` outside tests.", "ask"],
])("%s is in mode %s", (sentence, mode) => {
  expect(liftOne(sentence, "lib.rs")).toMatchObject({ kind: "forbid-content", mode });
});

test("a rule against code covers each language that it may be about, however few its files", () => {
  const files = ["a.go", "b.go", "c.go", "d.go", "e.py"];
  expect(liftOne("Never call `page.pause()`.", ...files).params.path).toEqual([
    "*.ts",
    "*.py",
    "*.go",
  ]);
  expect(liftOne("Never use `print()`.", ...files).params.path).toEqual(["*.py"]);
});

test("generated files are those that the repository names so", () => {
  const { params } = liftOne("Do not edit generated files.", "api/a.pb.go", "src/generated/b.ts");
  expect(params).toEqual({ path: ["generated/", "*.pb.go"], "written-by": ["pnpm"] });
});

test("a rule on secrets leaves out a file that the repository commits", () => {
  expect(liftOne("Never commit secrets.", "web/.env").params.path).not.toContain(".env");
});

test("a rule on the titles of pull requests leaves commit messages alone", async () => {
  const rule = { id: "1", ...liftOne("PR titles: use conventional commits.") };
  const commands = [
    "gh pr create -t Fix",
    "gh pr create -t 'fix: a'",
    "gh pr create --fill",
    "git commit -m Fix",
  ];
  const outcomes = await Promise.all(commands.map((each) => judgeOutcome(rule, each)));
  expect(outcomes).toEqual(["refuse", "allow", "allow", "allow"]);
});
