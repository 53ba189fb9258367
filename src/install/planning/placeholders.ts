import { hookTimeoutSeconds, watchedTools } from "../../kinds/kinds.ts";
import type { Rule } from "../../model/policy.ts";
import { MCP_TOOL_PATTERNS } from "../../platforms/mcp-file-tools.ts";
import type { Placeholder, PlaceholderContext } from "../../platforms/placeholder.ts";
import type { Platform } from "../../platforms/platform.ts";
import { hookLinePlaceholders } from "./hook-line.ts";

function installFolder(platform: Platform, context: PlaceholderContext): string {
  if (context.scope === "project") return `${platform.config.projectFolder}/.abp`;
  return context.managedInstallFolder ?? "$HOME/.abp/user";
}

function toolPattern(glob: string): string {
  return glob.replace(/[.+?^${}()|[\]\\]/g, "\\$&").replaceAll("*", ".*");
}

/** A matcher for just the tools that these rules must see, so that other calls cost nothing. */
function toolMatcher(platform: Platform, rules: Rule[]): string {
  const names = rules.flatMap((rule) => {
    const named = (rule.params.tool ?? []).map(toolPattern);
    const classes = watchedTools(rule);
    return [
      ...classes.flatMap((toolClass) => platform.config.tools[toolClass]),
      ...[...classes.flatMap((toolClass) => MCP_TOOL_PATTERNS[toolClass]), ...named].map(
        (pattern) => platform.config.toolMatcher?.(pattern) ?? pattern,
      ),
    ];
  });
  return [...new Set(names)].join("|");
}

/** The value of every placeholder, as docs/recipes.md lists them. */
export function placeholdersFor(
  platform: Platform,
  context: PlaceholderContext,
): Record<string, Placeholder> {
  const { scope, rules } = context;
  const folder = installFolder(platform, context);
  const seconds = hookTimeoutSeconds(rules);
  return {
    ...hookLinePlaceholders(platform, context),
    tools: toolMatcher(platform, rules),
    toolsAsJson: JSON.stringify(toolMatcher(platform, rules)),
    timeout: (context.timeoutSeconds ?? seconds) * platform.config.timeoutUnitsPerSecond,
    scope,
    installFolder: folder,
    policy: context.policyPath,
    policyText: context.policyText,
    ...platform.config.placeholders?.(context),
  };
}
