/**
 * Runs a person's shell script in the lab's container, with the release and `abp-recipes` on PATH.
 * Returns the files in `watch`, by their path from the project.
 */
export async function byHand(lab, id, project, script, watch) {
  const trial = { id, ...project, steps: [...(project.steps ?? []), { byHand: script }] };
  const { broken, files, output } = await lab.play(["by-hand"], trial, undefined, watch);
  if (broken) throw new Error(broken);
  return { files, output };
}
