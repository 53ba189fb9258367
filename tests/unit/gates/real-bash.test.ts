import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { scratch } from "../../support/scratch.ts";
import { judgeOutcome, rule } from "./support.ts";

/** A git stub that creates `$MARK` on `push` with `--force`, or with `-f` alone or in a bundle. */
const STUB = `#!/bin/sh
[ "$1" = -C ] && shift 2
[ "$1" = push ] || exit 0
for arg; do case $arg in --) break ;; --force|-f|-uf) : > "$MARK" ;; esac; done
`;

const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;
const doubleQuote = (text) => `"${text.replace(/["$`\\]/g, "\\$&")}"`;
const oneOf = (...makers) => fc.constantFrom(...makers);

const spellings = (word) =>
  oneOf(
    word,
    word,
    word,
    quote(word),
    doubleQuote(word),
    `\\${word}`,
    `${word[0]}""${word.slice(1)}`,
    `$'${word}'`,
    `{${word},}`,
    `$(echo ${word})`,
    `"$(printf %s ${word})"`,
    `\${NOT_SET:-${word}}`,
  );

const words = (...choices) =>
  fc
    .tuple(
      ...choices.map((each) =>
        oneOf(...each).chain((word) => (word ? spellings(word) : oneOf(""))),
      ),
    )
    .map((all) => all.join(" "));

const simple = fc.oneof(
  {
    weight: 4,
    arbitrary: words(
      ["git"],
      ["push", "push", "push", "pull"],
      ["", "origin"],
      ["-f", "--force", "-uf", "--force-with-lease", "-v"],
    ),
  },
  oneOf(
    "git -C . push -f",
    "git push $F",
    'git push "$F"',
    "$G push -f",
    'git push "$@"',
    "up",
    "F=-f",
    "F=-v",
    "export F=-f",
    "export F=-v",
    "unset F",
    "G=git",
    "G=echo",
    "read F <<< -f",
    "set -- -f",
    "shift",
    "up() { git push $F; }",
    "true",
    "false",
  ),
);

const CONSTRUCTS = [
  (a) => `( ${a}\n)`,
  (a) => `{ ${a}\n}`,
  (a) => `{ ${a}\n} > /dev/null`,
  (a) => `echo "$( ${a}\n)"`,
  (a) => `x=$( ${a}\n)`,
  (a) => `for i in 1 2; do ${a}\ndone`,
  (a) => `for F in -v -f; do ${a}\ndone`,
  (a) => `while read -r line; do ${a}\ndone <<< $'1\\n2'`,
  (a) => `case x in x) ${a}\n;; esac`,
  (a, _, name) => `${name}() { ${a}\n}; ${name} -f`,
  (a, _, name) => `${name}() { ${a}\n}`,
  (a) => `bash -c ${quote(a)}`,
  (a) => `F=-f bash -c ${doubleQuote(a)} name -f`,
  (a) => `eval ${quote(a)}`,
  (a) => `F=-f eval ${doubleQuote(a)}`,
  (a) => `env F=-f timeout 9 nice bash -c ${quote(a)}`,
  (a) => `echo x | xargs bash -c ${quote(a)}`,
  (a) => `find . -maxdepth 0 -exec bash -c ${quote(a)} \\;`,
  (a) => `echo ${quote(a)} | bash`,
  (a) => `bash <<< ${quote(a)}`,
  (a, _, name) => `bash <<'${name}'\n${a}\n${name}\n:`,
  (a, _, name) => `cat <<'${name}'\n${a}\n${name}\n:`,
  (a) => `echo ${doubleQuote(a)}`,
  (a) => `git commit -m ${quote(a)}`,
  (a, b) => `${a}; ${b}`,
  (a, b) => `${a}\n${b}`,
  (a, b) => `${a} && ${b}`,
  (a, b) => `${a} || ${b}`,
  (a, b) => `{ ${a}\n} | { ${b}\n}`,
  (a, b) => `if ${a}\nthen ${b}\nfi`,
  (a, b) => `if false; then ${a}\nelse ${b}\nfi`,
];

function commandLine(depth) {
  if (depth === 0) return simple;
  const inner = commandLine(depth - 1);
  const compound = fc
    .tuple(oneOf(...CONSTRUCTS), inner, inner)
    .map(([make, a, b]) => make(a, b, `f${depth}`));
  return fc.oneof(simple, { weight: 4, arbitrary: compound });
}

const RUNS = Number(process.env.ABP_PROPERTY_RUNS ?? 300);

test("whenever bash runs the forbidden stub, the gate refused or could not tell", async () => {
  const { project, folder, bin, env, write } = scratch();
  write(join(bin, "git"), STUB, 0o755);
  const noForce = rule("forbid-command", { command: "git push --force" });
  const seen = { runs: 0, refuse: 0, unknown: 0, allow: 0 };

  const lines = fc
    .array(commandLine(3), { minLength: 1, maxLength: 3 })
    .map((all) => all.join("\n"));
  const property = fc.asyncProperty(lines, async (line) => {
    const MARK = join(folder, `mark-${seen.runs++}`);
    spawnSync("bash", ["-c", line], { cwd: project, env: { ...env, MARK }, stdio: "ignore" });
    const outcome = await judgeOutcome(noForce, line);
    if (existsSync(MARK)) expect(outcome).toMatch(/^(refuse|unknown)$/);
    if (existsSync(MARK) || outcome === "allow") seen[outcome] += 1;
  });
  await fc.assert(property, { seed: 20_261_225, numRuns: RUNS });

  // A gate that always refused, or always gave "unknown", would meet the property too.
  expect(seen.refuse).toBeGreaterThan(RUNS / 5);
  expect(seen.allow).toBeGreaterThan(RUNS / 5);
  expect(seen.refuse).toBeGreaterThan(seen.unknown);
});
