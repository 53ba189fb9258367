import type { ShellCommand } from "../line.ts";
import { hasOption, operandTexts, splitArguments } from "../options.ts";
import { ownEntry } from "./option-tables.ts";

/** When a program rewrites its operands. Lists are separated by spaces. */
interface Formatter {
  /** It writes only with one of these options. With none given, it writes by default. */
  when?: string;
  /** The options that take a value, besides `COMMON_VALUES`. */
  values?: string;
  singleDash?: true;
}

const COMMON_VALUES =
  "--config --config-path --ignore-path --ignore-pattern --exclude --extend-exclude --stdin-filename --stdin-filepath --cache-location";
const ONLY_REPORTS = "--check --check-only --diff --dry-run --help -h --version -check";

const inPlace: Formatter = { when: "-i --in-place" };
const fixes: Formatter = { when: "--fix", values: "-c" };
const goStyle: Formatter = { when: "-w --write" };
const terraform: Formatter = { singleDash: true };

/** By program, or by program and subcommand. */
const FORMATTERS: Record<string, Formatter> = {
  prettier: { when: "--write -w" },
  biome: { when: "--write --fix --apply --apply-unsafe" },
  eslint: fixes,
  oxlint: fixes,
  stylelint: fixes,
  standard: fixes,
  markdownlint: { ...fixes, when: "--fix -f" },
  "markdownlint-cli2": fixes,
  "dprint fmt": { values: "-c" },
  "deno fmt": { values: "-c" },
  "ruff format": {},
  "ruff check": { when: "--fix --fix-only --add-noqa" },
  ruff: { when: "--fix" },
  black: {},
  isort: { values: "--settings-path --sp -s --skip" },
  pyupgrade: {},
  autopep8: inPlace,
  autoflake: inPlace,
  yapf: inPlace,
  "sqlfluff fix": { values: "-d --dialect" },
  "sqlfluff format": { values: "-d --dialect" },
  sqlfmt: {},
  pg_format: { when: "-i --inplace", values: "-c" },
  gofmt: goStyle,
  gofumpt: goStyle,
  goimports: goStyle,
  shfmt: goStyle,
  "buf format": goStyle,
  "go fmt": {},
  rustfmt: {},
  "clang-format": { when: "-i", singleDash: true },
  "google-java-format": { when: "-i -r --replace" },
  ktlint: { when: "-F --format" },
  swiftformat: {},
  "dart format": {},
  "mix format": {},
  "zig fmt": {},
  stylua: {},
  rubocop: { when: "-a -A -x --autocorrect --autocorrect-all", values: "-c" },
  "php-cs-fixer fix": {},
  "terraform fmt": terraform,
  "tofu fmt": terraform,
  "taplo fmt": { values: "-c" },
  "taplo format": { values: "-c" },
  mdformat: {},
  codespell: { when: "-w --write-changes", values: "-S --skip -I" },
  dos2unix: {},
  unix2dos: {},
  yq: { when: "-i --inplace" },
};

/** The files and folders that a formatter or a linter is told to rewrite. */
export function rewrittenOperands({ program, args }: ShellCommand): string[] {
  const bySubcommand = ownEntry(FORMATTERS, `${program} ${args[0]}`);
  const formatter = bySubcommand ?? ownEntry(FORMATTERS, program);
  if (!formatter) return [];
  const { when, values = "", singleDash } = formatter;
  const parsed = splitArguments(args.slice(bySubcommand ? 1 : 0), {
    values: `${COMMON_VALUES} ${values}`.trim(),
    singleDash,
  });
  const writes = when ? hasOption(parsed, when) : !hasOption(parsed, ONLY_REPORTS);
  return writes ? operandTexts(parsed) : [];
}
