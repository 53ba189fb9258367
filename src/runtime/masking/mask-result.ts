import { homedir } from "node:os";
import { join } from "node:path";
import type { HookReply } from "../../model/hook-exchange.ts";
import { isObject, type Json } from "../../system/json.ts";
import type { HookContext } from "../hook-context.ts";
import { readCompiledRules, servedRules } from "../read-rules.ts";
import type { Entry } from "./entries.ts";
import { maskText } from "./masker.ts";
import { readSecrets } from "./read-secrets.ts";
import { findRuleFiles } from "./secret-files.ts";
import { needsMasking } from "./state.ts";

function maskJson(json: Json, secrets: Entry[]): Json {
  if (typeof json === "string") return maskText(json, secrets);
  if (Array.isArray(json)) return json.map((item) => maskJson(item, secrets));
  if (!isObject(json)) return json;
  // A CLI drops a replacement that does not fit the tool's schema, in which `type` is a fixed word.
  const masked = Object.entries(json).map(([key, item]) => [
    key,
    key === "type" ? item : maskJson(item, secrets),
  ]);
  return Object.fromEntries(masked);
}

/** The user's install for a project's hook, and the reverse. The CLI keeps only one hook's result. */
async function findOtherInstall(context: HookContext): Promise<HookContext[]> {
  const folder =
    context.compiled.scope === "project"
      ? join(homedir(), ".abp", "user")
      : join(context.projectRoot, ".abp");
  const compiled = await readCompiledRules(folder).catch(() => undefined);
  if (!compiled) return [];
  return [{ ...context, compiled, rules: servedRules(compiled, context.platform, "mask") }];
}

/** Replaces a tool's result if it holds a secret. */
export async function maskResult(context: HookContext): Promise<HookReply> {
  const { result, cwd } = context.input;
  if (result === undefined) return {};
  const files = [context, ...(await findOtherInstall(context))].map((install) =>
    findRuleFiles({ ...install, rules: install.rules.filter(needsMasking) }, cwd),
  );
  const masked = maskJson(result, readSecrets((await Promise.all(files)).flat()));
  return JSON.stringify(masked) === JSON.stringify(result) ? {} : { result: masked };
}
