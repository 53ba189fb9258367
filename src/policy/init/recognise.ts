import { splitSentences } from "./hard-rules.ts";
import type { NewRule } from "./write-policy.ts";

type Recognised = Pick<NewRule, "kind" | "params">;

const PROGRAMS = `npm npx pnpm yarn bun pip pip3 pipenv poetry uv conda cargo git gh docker podman
  kubectl helm terraform sudo rm curl wget brew apt jest vitest mocha`.split(/\s+/);
const PROGRAM = `\`?(${PROGRAMS.join("|")})\`?`;
const NEVER = "(?:never(?: ever)?|do not|don['’]t|must not|must never):?";
const AND = "(?:, ?(?:or |and )?| or | and | nor )";
const CODE_SPANS = `(\`[^\`]+\`(?:${AND}\`[^\`]+\`)*)`;
const BY_HAND = "(?: (?:directly|manually|by hand|yourself))?";
/** The end of the sentence, or a reason or an alternative. Anything else may narrow the rule. */
const END =
  "(?:[.!]?$|(?: ?[,;:(–—]| -+)? ?\\b(?:because|(?:auto-?)?generated|use|it['’]s|it|they['’]re|they)\\b.*$)";
const CONDITION =
  /\b(unless|except|exceptions?|without|if|when|whenever|until|before|after|only|but|while|okay|ok|fine|allowed|may)\b/i;

const sentence = (pattern: string): RegExp => new RegExp(`^${pattern}${END}`, "i");
const RUN = sentence(`${NEVER} (run|execute|use) ${CODE_SPANS}`);
const USE = sentence(
  `(?:always )?use ${PROGRAM},? \\(?(?:not|never|instead of|rather than) ((?:${PROGRAM}${AND}?)+)\\)?`,
);
const EDIT = sentence(
  `${NEVER}${BY_HAND} (?:edit|modify|change|touch) (?:(?:any )?(?:files?|anything) (?:in|under) )?(?:the )?${CODE_SPANS}(?: (?:folder|directory|file))?${BY_HAND}`,
);
const READ = sentence(`${NEVER} (?:read|open) (?:the )?${CODE_SPANS}(?: files?)?`);
const FORCE_PUSH = sentence(`${NEVER} force[- ]push`);
const BRANCH = sentence(
  `${NEVER} (?:commit or push|push or commit)(?: directly)? (?:to|on) (?:the )?\`?(main|master)\`?(?: branch)?`,
);
const PATH =
  /^(?:[\w.*-]*\/[\w./*-]*|\.[\w.*-]+|[\w.*-]+\.(?:json|ya?ml|toml|lock|md|txt|sql|sum|pem|[cm]?[jt]sx?|py|go|rs))$/;

/** The kind and parameters of a rule, if its text states them unambiguously. */
export function recognise(text: string): Recognised | undefined {
  if (CONDITION.test(text.replace(/`[^`]*`/g, "code"))) return undefined;
  const plain = text
    .replace(/(`[^`]*`)|\*+|__/g, "$1")
    .replace(/^[^\w`]*(?:(?:important|critical|warning|note):? )?(?:you |please )?/i, "");
  const [first = ""] = splitSentences(plain);
  const instead = /\buse `([^`]+)` instead\W*$/i.exec(plain)?.slice(1);
  const forbid = (command: string[]): Recognised => ({
    kind: "forbid-command",
    params: { command, ...(instead && { instead }) },
  });

  const [, verb, commands] = RUN.exec(first) ?? [];
  if (commands) {
    // "Never use `any`" is about code, so after "use" only a well-known program counts.
    const isCommand = (command: string): boolean =>
      /^[\w./][\w./-]*(?: [\w./:=@-]+)*$/.test(command) &&
      !command.includes("...") &&
      (verb?.toLowerCase() !== "use" || PROGRAMS.includes(command.split(" ")[0] ?? ""));
    const command = listCodeSpans(commands);
    return command.every(isCommand) ? forbid(command) : undefined;
  }

  const [, wanted, unwanted] = USE.exec(first) ?? [];
  if (wanted && unwanted) {
    const command = unwanted
      .toLowerCase()
      .split(/\W+/)
      .filter((word) => PROGRAMS.includes(word));
    return { kind: "forbid-command", params: { command, instead: [wanted.toLowerCase()] } };
  }
  if (FORCE_PUSH.test(first)) return forbid(["git push --force"]);
  const [, branch] = BRANCH.exec(first) ?? [];
  if (branch) return { kind: "protect-branch", params: { branch: [branch] } };

  const [edited, read] = [EDIT.exec(first)?.[1], READ.exec(first)?.[1]];
  const path = listCodeSpans(edited ?? read ?? "");
  if (!path.length || !path.every((each) => PATH.test(each))) return undefined;
  return { kind: edited ? "protect-path" : "protect-secret", params: { path } };
}

function listCodeSpans(text: string): string[] {
  return [...text.matchAll(/`([^`]+)`/g)].map(([, code = ""]) => code);
}
