import { packageFile } from "../../src/system/package-files.ts";
import { againstEmptyNode, type Case, type Figure, makeScratch, type Process } from "../compare.ts";
import { FIFTY_RULES, largePolicy } from "../policies.ts";
import { makeRepository } from "../repository.ts";
import { type Session, startSession } from "../session.ts";

const LINES = {
  allowed: "git status && npm test 2>&1 | tail -n 20",
  refused: "git push --force origin topic",
  "files and a commit": "cat src/a.ts > out.txt && git commit -am 'Copy it'",
};

const PEER = packageFile("node_modules", "cc-safety-net", "dist", "bin", "cc-safety-net.js");

const withoutResident = (hook: Process): Process => ({
  ...hook,
  env: { ...hook.env, ABP_RESIDENT: "0" },
});

const asPeer = (hook: Process): Process => ({
  ...hook,
  command: [process.execPath, PEER, "hook", "--claude-code"],
});

function gateCases(
  name: string,
  session: Session,
  atMost?: number,
  change = (hook: Process): Process => hook,
): Case[] {
  return Object.entries(LINES).map(([what, line]) => ({
    name: `${name}, ${what}`,
    ...change(session.hooks("PreToolUse", line)),
    atMost,
  }));
}

/** What the hooks, the shims and the output filter add to a shell call. */
function layerCases({ hooks, shell }: Session, inShims: Session): Case[] {
  const bare = (session: Session, line: string): Process => ({
    ...session.shell(line),
    command: ["bash", "-c", line],
  });
  const everyLayer = (line: string): Case => ({
    name: `every layer, \`${line}\``,
    ...hooks("PreToolUse", line),
    followedBy: [shell(line), hooks("PostToolUse", line)],
    less: bare({ hooks, shell }, line),
    atMost: 0.6,
  });
  const shim = (line: string): Case => ({
    name: `what a shim adds to \`${line}\``,
    ...inShims.shell(line),
    less: bare(inShims, line),
    atMost: 0.3,
  });
  return [
    everyLayer("git status"),
    everyLayer("touch out.txt"),
    shim("git status"),
    shim("git reset -q"),
  ];
}

export function measure(): Figure[] {
  const gate = "claude-code/gate";
  const fifty = startSession(makeRepository(20), FIFTY_RULES, gate);
  const refusedAmongMany = "- No.\n  - kind: forbid-command\n  - command: `git push --force`\n";
  const many = startSession(makeRepository(20), refusedAmongMany + largePolicy(4999), gate);
  const commandRules = FIFTY_RULES.slice(
    0,
    FIFTY_RULES.indexOf("- A rule.\n  - kind: protect-path"),
  );
  return againstEmptyNode(makeScratch(), [
    ...gateCases("50 rules", fifty, 0.3),
    ...gateCases("5,000 rules", many, 0.4),
    ...layerCases(
      startSession(makeRepository(20), FIFTY_RULES),
      startSession(makeRepository(20), commandRules, "claude-code/shims"),
    ),
    ...gateCases("50 rules, no resident", fifty, 2, withoutResident),
    ...gateCases("cc-safety-net", fifty, undefined, asPeer),
  ]);
}
