import type { Rule } from "../../model/policy.ts";
import { parseInvocation } from "../../shell/invocation.ts";
import type { ShellContext } from "../../shell/line.ts";
import { isListed } from "../../shell/options.ts";
import { parsePattern } from "../../shell/pattern.ts";
import type { Parameter } from "../kind.ts";

export const IN_SCRIPTS: Record<string, Parameter> = {
  "in-scripts": {
    type: "yes-no",
    summary: "Whether it also applies to what a script starts. By default, all but everyday tools.",
  },
};

const FILE_TOOLS =
  "cat head tail less more grep egrep rg find fd ls sed awk perl cut sort tee xargs echo printf cd sleep touch mkdir rm rmdir cp mv ln chmod chown tar kill curl wget";

const DEVELOPER_TOOLS =
  "npm npx pnpm pnpx yarn bun bunx corepack node deno tsx ts-node tsc jest vitest mocha eslint prettier biome python pip pipx uv uvx poetry pipenv conda virtualenv pytest black ruff flake8 isort mypy ruby gem bundle cargo go make mvn gradle sh bash zsh";

const EVERYDAY_TASKS =
  "install add ci remove uninstall update upgrade sync get run exec dlx test build check lint fmt format";

/** Whether a pattern names something that build scripts and test suites do as a matter of course. */
function isEveryday(text: string, place: ShellContext): boolean {
  const command = parsePattern(text, place)?.command;
  if (!command || command.via.some((wrapper) => isListed("sudo doas", wrapper))) return false;
  const operands = parseInvocation(command).operands.map((operand) => operand.text);
  if (isListed(FILE_TOOLS, command.program)) {
    return !operands.some((operand) => operand.includes("/") && !operand.endsWith("*"));
  }
  if (text === "docker-compose") return true;
  return (
    isListed(DEVELOPER_TOOLS, command.program) &&
    operands.every((operand) => isListed(EVERYDAY_TASKS, operand))
  );
}

/** Those of a rule's `command` patterns that `in-scripts`, or its default, applies inside scripts. */
export function commandsByInScripts({ params }: Rule, place: ShellContext): string[] {
  const [given] = params["in-scripts"] ?? [];
  return (params.command ?? []).filter((text) =>
    given ? given === "yes" : !isEveryday(text, place),
  );
}

/** For a kind that always applies inside scripts. */
export const allCommands = ({ params }: Rule): string[] => params.command ?? [];
