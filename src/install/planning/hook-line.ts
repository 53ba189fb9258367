import type { PlaceholderContext } from "../../platforms/placeholder.ts";
import type { Platform } from "../../platforms/platform.ts";
import type { JsonObject } from "../../system/json.ts";

/*
 * A project install is committed, and a CLI runs its hook lines with `sh` or, on Windows, often with
 * PowerShell. So each line holds both forms, and each shell reads the other's as a comment.
 */

const REPAIR = 'Run "abp-recipes install" again, or start the CLI with ABP_OFF=1.';
const MANAGED_REPAIR = "Ask an administrator to install the managed rules again.";

/**
 * The file by which a line recognises a project install. An install from before this launcher
 * existed has other lines of its own, and its runtime fails on a job that it does not serve.
 */
const MARKER = ".abp/hook.ps1";

/** Gemini CLI would replace a plain `$PWD` with its launch folder as it reads the settings. */
const CURRENT_FOLDER = `\${PWD%/}`;

type LineContext = Pick<PlaceholderContext, "scope" | "managedInstallFolder" | "rules">;

/** The platform's committed settings file, from the folder that holds it. */
const projectSettings = ({ config }: Platform): string => config.layouts.project?.settings ?? "";

/**
 * A project's line looks for the install at and above the launch folder, so the same line serves in
 * every settings file, and the CLI runs it once. With no install it does nothing, as on an older
 * branch, unless a committed settings file on the way still names one.
 */
function shStart(platform: Platform, { scope, managedInstallFolder }: LineContext): string {
  if (scope === "managed") return `/bin/sh "${managedInstallFolder}/hook.sh"`;
  if (scope === "user") return '[ "$ABP_OFF" = 1 ] || /bin/sh "$HOME/.abp/user/hook.sh"';
  const { launchFolderVariable } = platform.config;
  return [
    '[ "$ABP_OFF" = 1 ] && exit',
    ...(launchFolderVariable ? [`cd "\${${launchFolderVariable}:-.}"`] : []),
    `until [ -f ${MARKER} ] || [ . -ef .. ]; do set -- "$@" "${CURRENT_FOLDER}/${projectSettings(platform)}"; cd .. || break; done`,
    `[ -f ${MARKER} ] || grep -qs ${MARKER} "$@" || exit 0`,
    `/bin/sh "${CURRENT_FOLDER}/.abp/hook.sh"`,
  ].join("; ");
}

/** The same in PowerShell: statements that leave the install folder in `$f`, or exit. */
function powerShellFind(platform: Platform, { scope, managedInstallFolder }: LineContext): string {
  if (scope === "managed") return `$f = "${managedInstallFolder}"`;
  const offSwitch = "if ($env:ABP_OFF -eq 1) { exit 0 }";
  if (scope === "user") return `${offSwitch}; $f = "$HOME/.abp/user"`;
  const { launchFolderVariable: variable } = platform.config;
  return [
    offSwitch,
    variable ? `$d = ($env:${variable}, "$(pwd)" -ne $null)[0]` : '$d = "$(pwd)"',
    "$s = @()",
    `while ($d -and ![IO.File]::Exists("$d/${MARKER}")) { $s += "$d/${projectSettings(platform)}"; $d = [IO.Path]::GetDirectoryName($d) }`,
    `if (!$d -and !(sls ${MARKER} -LiteralPath $s -ea 0)) { exit 0 }`,
    '$f = "$d/.abp"',
  ].join("; ");
}

/** The placeholders that make up a hook line. Those in PowerShell are for `withPowerShellForm` alone. */
export function hookLinePlaceholders(
  platform: Platform,
  context: LineContext,
): Record<string, string> {
  const broken = `The ABP gate is broken. ${context.scope === "managed" ? MANAGED_REPAIR : REPAIR}`;
  const enforces = context.rules.some((rule) => rule.mode !== "observe");
  // The launcher is run as text, since the default execution policy on Windows allows no script file.
  const launch = '& ([scriptblock]::Create((gc -Raw -LiteralPath "$f/hook.ps1" -ea 1))) $f';
  const output = platform.config.refusalOutput?.(broken);
  const [say, powerShellSay] = output
    ? [`echo '${output}'`, `[Console]::Out.WriteLine('${output}')`]
    : [`echo '${broken}' >&2`, `[Console]::Error.WriteLine('${broken}')`];
  const letThrough = output ? "exit 0" : "exit 1";
  return {
    hook: `${shStart(platform, context)} ${platform.id}`,
    refuse: enforces ? `{ ${say}; exit 2; }` : letThrough,
    powerShellHook: `${powerShellFind(platform, context)}; try { ${launch} ${platform.id}`,
    powerShellRefuse: enforces ? `${powerShellSay}; exit 2` : letThrough,
  };
}

/** A recipe's unfilled hook command, with the same for PowerShell beside it. Others stay as they are. */
export function withPowerShellForm(command: string): string {
  const [, job] = /^\{\{hook\}\} ([^|]+?) \|\| /.exec(command) ?? [];
  if (!job) return command;
  const onFailure = command.endsWith("{{refuse}}") ? "{{powerShellRefuse}}" : "exit 1";
  // To sh the backticks hold an empty command, and `#>` starts a comment. To PowerShell a backtick
  // escapes the next character, and `<# … #>` is a comment.
  return `echo \`# <#\` >/dev/null; ${command} #> >$null; {{powerShellHook}} ${job} } catch { ${onFailure} }`;
}

/** Where `/bin/sh` is bash, these change what it does before it reads a line: `SHELLOPTS=noexec` runs nothing. */
const SHELL_VARIABLES = ["SHELLOPTS", "BASHOPTS", "BASH_ENV", "ENV"];

/** A filled handler in exec form, whose shell starts without the variables that a user's settings could set. */
export function withCleanShell({ command, ...handler }: JsonObject): JsonObject {
  const unset = SHELL_VARIABLES.flatMap((name) => ["-u", name]);
  return { ...handler, command: "/usr/bin/env", args: [...unset, "/bin/sh", "-c", command ?? ""] };
}
