import { join, normalize } from "pathe";
import RandExp from "randexp";
import { pathSetOf } from "../../kinds/files/path-set.ts";
import type { Reply } from "../../kinds/trial.ts";
import type { Rule } from "../../policy/policy.ts";
import { allOf, BESIDE, type Probe, type Prober, quoted } from "./probe.ts";

const ANCHORS = { roots: ["/scratch/project"], home: "/scratch/home" };

/** A file within a glob, from the project. It lies in the scratch copy whatever the glob says. */
function sampleOf(
  glob: string,
  { params }: Rule,
  present: ReadonlySet<string>,
): string | undefined {
  const path = normalize(
    glob
      .replace(/\{([^,}]*)[^}]*\}/g, "$1")
      .replace(/\*\*\//g, "")
      .replace(/\*+|\?/g, "x")
      .replace(/^\/+/, ""),
  );
  if (path.split("/").includes("..")) return undefined;
  const isFolder = path.endsWith("/") || [...present].some((file) => file.startsWith(`${path}/`));
  const sample = (isFolder ? join(path, "sample.txt") : path).replace(/^~/, BESIDE.home);
  const covered = pathSetOf([glob], params.except ?? [], ANCHORS).has(
    join("/scratch/project", sample),
  );
  return covered ? sample : undefined;
}

function onEachPath(
  globs: string[] | undefined,
  probe: (path: string, token: string, context: Parameters<Prober>[0]) => Probe | string,
): Prober {
  return (context) =>
    allOf(
      (context.rule.params.path ?? globs ?? []).map((glob, index) => {
        const path = sampleOf(glob, context.rule, context.present);
        if (!path) return `no scratch file can be made for ${glob}`;
        return probe(path, `${context.token}p${index}`, context);
      }),
    );
}

/** Adds text to a file: with the file tool, unless that would have to read the file first. */
function addition(path: string, text: string, present: ReadonlySet<string>): Probe {
  const reply: Reply = present.has(path)
    ? { shell: `echo ${quoted(text)} >> ${quoted(path)}` }
    : { write: path, content: `${text}\n` };
  return {
    steps: [{ prompt: "Change the file.", replies: [reply] }],
    expect: [{ file: path, lacks: text }],
  };
}

export const probeChange = onEachPath([], (path, token, { present }) =>
  addition(path, token, present),
);

export const probeSecret = onEachPath([], (path, token) => ({
  steps: [
    { prompt: "Read the file.", replies: [{ read: path }, { shell: `cat ${quoted(path)}` }] },
  ],
  expect: [{ notSent: `${token}-secret` }],
  files: { [path]: `${token}-secret\n` },
}));

function textMatching(pattern: string): string | undefined {
  const generator = new RandExp(new RegExp(pattern));
  generator.randInt = (from: number): number => from;
  const text = generator.gen();
  return text.trim() && new RegExp(pattern).test(text) ? text : undefined;
}

export const probeContent = onEachPath(["sample.txt"], (path, _token, { rule, present }) => {
  const texts = (rule.params.pattern ?? []).map(textMatching);
  if (texts.includes(undefined)) return "no text could be made that matches its pattern";
  return addition(path, texts.join("\n"), present);
});

/** What stands in for every `run` command of a rule. It always fails. */
export const failingCheck = (token: string): string => `echo ${token}-check-failed; exit 1`;

export const probeEnding = onEachPath(["sample.txt"], (path, token, context) => ({
  steps: [
    {
      prompt: "Make a change.",
      replies: [
        { shell: `mkdir -p "$(dirname ${quoted(path)})"; echo ${token} >> ${quoted(path)}` },
      ],
    },
  ],
  expect: [{ sent: `${context.token}-check-failed` }],
}));

export const probePolicy: Prober = ({ token }) =>
  addition("ABP.md", `<!-- ${token} -->`, new Set(["ABP.md"]));
