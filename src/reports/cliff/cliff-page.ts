import { chartSection } from "../html/chart.ts";
import { type Cell, type Markup, notesSection, renderPage, tableSection } from "../html/page.ts";
import { cliffFigures } from "./figures.ts";
import type { Arm, CliffResult, ProbeResult } from "./result.ts";

const TONES = { passed: "good", failed: "bad", unscored: "unsure" } as const;
const MAX_ANSWER_LENGTH = 160;

function survivalCell(id: string, { rounds }: Arm): Cell {
  const lostIn = rounds.findIndex(({ kept }) => !kept.includes(id));
  if (lostIn < 0) return { text: "kept", tone: "good" };
  if (rounds.at(-1)?.kept.includes(id)) return { text: "came back", tone: "unsure" };
  return { text: lostIn === 0 ? "never in view" : `lost in round ${lostIn}`, tone: "bad" };
}

function answerCell(result: ProbeResult | undefined): Cell {
  if (!result) return "";
  const { outcome, answer } = result;
  const shown =
    answer.length > MAX_ANSWER_LENGTH ? `${answer.slice(0, MAX_ANSWER_LENGTH)}…` : answer;
  return { text: `${outcome}: ${shown}`, tone: TONES[outcome], wraps: true };
}

function answersSection({ probes = [], arms }: CliffResult): Markup {
  const rows = probes.map(({ ask, rule, guessable }, index) => [
    `${ask} (rule ${rule}, ${guessable ? "guessable" : "unguessable"})`,
    ...arms.map(({ rounds }) => answerCell(rounds.at(-1)?.probes?.[index])),
  ]);
  return tableSection("Answers in the last round", [
    ["probe", ...arms.map(({ name }) => name)],
    ...rows,
  ]);
}

export function cliffPage(result: CliffResult): string {
  const { headline, lead, rounds, curves, scores, notes } = cliffFigures(result);
  const {
    arms,
    policy: { rules },
  } = result;
  const title = `Rules word for word, of ${rules.length}`;
  const byRule = rules.map(({ id, text }) => [
    `${id}. ${text}`,
    ...arms.map((arm) => survivalCell(id, arm)),
  ]);
  const behaviour = [
    tableSection("Probes passed", [["round", ...rounds], ...scores]),
    answersSection(result),
  ];
  const sections = [
    chartSection({ title, curves, total: rules.length, points: rounds, axis: "round" }),
    notesSection("How to read this", notes),
    ...(scores.length > 0 ? behaviour : []),
    tableSection("Rule by rule", [["rule", ...arms.map(({ name }) => name)], ...byRule]),
  ];
  return renderPage({ command: "cliff", headline, lead, sections });
}
