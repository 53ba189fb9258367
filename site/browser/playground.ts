import { html } from "hono/html";
import { judgeCall } from "../../src/kinds/judge.ts";
import type { Catalogue, Pack } from "../../src/model/catalogue-schema.ts";
import type { Action } from "../../src/model/tool-call.ts";
import { guessDialect } from "../../src/shell/cmdlet-pattern.ts";
import { errorMessage } from "../../src/system/errors.ts";
import type { Selection } from "../data/answers.ts";
import { type PastedPolicy, readPastedPolicy } from "../data/pasted-policy.ts";
import { SAMPLE_WORK, type Work } from "../data/playground.ts";
import {
  listedPaths,
  pretendFiles,
  pretendRepository,
  pretendWorld,
} from "../data/pretend-project.ts";
import { judgementView } from "../views/judgement.ts";
import { policyInstall, policyResolution, sourceText } from "../views/playground.ts";
import { element, elements, show, whenTypingPauses } from "./dom.ts";
import { addSelectionToLinks } from "./links.ts";
import { cliFacts, followPicker } from "./picker.ts";
import { loadWork, saveWork } from "./saved-work.ts";

const bench = element("#bench");
const textField = element<HTMLTextAreaElement>("#text");
const commandField = element<HTMLInputElement>("#command");
const powerShellBox = element<HTMLInputElement>("#powershell");
const filesField = element<HTMLTextAreaElement>("#files");
const packBoxes = elements<HTMLInputElement>("#packs input");
const packs: Pack[] = JSON.parse(element("#packs").dataset.packs ?? "[]");

let pasted: PastedPolicy | undefined;
let picked: [Catalogue, Selection] | undefined;
let drawnPolicy = "";

const tickedPacks = (): string[] => packBoxes.filter((box) => box.checked).map((box) => box.value);

function save(): void {
  const fits = saveWork({
    text: textField.value,
    command: commandField.value,
    dialect: powerShellBox.checked ? "powershell" : "",
    packs: tickedPacks().join(","),
    files: filesField.value,
  });
  element("#sharing").textContent = fits
    ? "This page’s address holds your work: copy it to share it."
    : "This is too long to share by address. It still outlasts a reload.";
}

function drawResolution(): void {
  const answered = pasted && picked && ([...picked, pasted.policy] as const);
  show(element("#resolution"), answered ? policyResolution(...answered) : html``);
  show(element("#take-away"), answered ? policyInstall(cliFacts, ...answered) : html``);
  addSelectionToLinks();
}

function drawPolicy(): void {
  // Skip an identical redraw, which would remove the focus from a link in the results.
  const key = JSON.stringify([textField.value, tickedPacks(), filesField.value]);
  if (key === drawnPolicy) return;
  drawnPolicy = key;

  let problem = "";
  try {
    const added = packs.filter(({ id }) => tickedPacks().includes(id));
    const repository = pretendRepository(listedPaths(filesField.value));
    pasted = readPastedPolicy(textField.value, added, repository);
  } catch (error) {
    pasted = undefined;
    problem = errorMessage(error);
  }
  element("#text-problem").textContent = problem;
  textField.ariaInvalid = problem ? "true" : null;
  show(element("#text-source"), pasted ? sourceText(pasted) : html``);
  drawResolution();
}

async function drawJudgement(): Promise<void> {
  const command = commandField.value;
  const rules = pasted?.policy.rules;
  const files = pretendFiles(rules ?? [], listedPaths(filesField.value));
  element("#pretend-files").textContent = files.join(", ");
  if (!rules || !command.trim()) {
    const hint = rules ? "Type a command." : "There are no rules to try it against.";
    show(element("#judgement"), html`<p class="quiet">${hint}</p>`);
    return;
  }
  const world = pretendWorld(files);
  const dialect = powerShellBox.checked ? "powershell" : guessDialect(command);
  const actions: Action[] = [{ type: "shell", command, dialect }];
  const call = { tool: "shell", input: { command }, cwd: world.projectRoot, actions };
  const unmet = elements("[data-group=unmet] [data-rule]").map(({ dataset }) => dataset.rule ?? "");
  show(element("#judgement"), judgementView(await judgeCall(rules, call, world), rules, unmet));
}

function draw(): void {
  drawPolicy();
  drawJudgement();
}

function showWork(work: Work): void {
  textField.value = work.text;
  commandField.value = work.command;
  powerShellBox.checked = work.dialect === "powershell";
  filesField.value = work.files;
  for (const box of packBoxes) box.checked = work.packs.split(",").includes(box.value);
  draw();
}

function saveAndDraw(): void {
  save();
  draw();
}

bench.addEventListener("input", save);
whenTypingPauses(bench, saveAndDraw);
for (const button of elements("[data-command]")) {
  button.addEventListener("click", () => {
    commandField.value = button.dataset.command ?? "";
    saveAndDraw();
  });
}
addEventListener("hashchange", () => {
  // A link within the page replaces the fragment, and must not lose the work.
  const work = loadWork();
  if (work) showWork(work);
  else save();
});

showWork(loadWork() ?? SAMPLE_WORK);
followPicker((catalogue, selection) => {
  picked = [catalogue, selection];
  drawResolution();
  drawJudgement();
});
