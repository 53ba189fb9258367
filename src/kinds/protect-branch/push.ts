import { join } from "pathe";
import type { Invocation } from "../../shell/invocation.ts";
import { UNKNOWN } from "../../shell/line.ts";
import { hasOption, operandsOf, optionValues } from "../../shell/options.ts";
import type { Repository } from "../repository.ts";
import type { World } from "../world.ts";

/** Git's settings as `section.name.key=value`, in the order in which later ones win. */
async function settingsOf(repository: Repository | undefined, world: World): Promise<string[]> {
  const files = [join(world.home, ".config/git/config"), join(world.home, ".gitconfig")];
  if (repository) files.push(join(repository.commonFolder, "config"));
  const texts = await Promise.all(files.map((file) => world.read(file)));
  let section = "";
  return texts
    .join("\n")
    .split("\n")
    .flatMap((line) => {
      const [, title, name] = /^\s*\[(\w+)(?: "(.*)")?\]/.exec(line) ?? [];
      if (title) section = title.toLowerCase() + (name ? `.${name}` : "");
      const [, key, value] = /^\s*(\w+)\s*=\s*"?([^\s"#;]*)/.exec(line) ?? [];
      return key ? `${section}.${key.toLowerCase()}=${value}` : [];
    });
}

/** The branches that a `git push` would update. One with `*` in it stands for all that match. */
export async function branchesPushed(
  push: Invocation,
  current: string,
  repository: Repository | undefined,
  world: World,
): Promise<string[]> {
  if (hasOption(push, "--all --mirror")) return ["*"];
  const [, remote, ...given] = operandsOf(push);
  let refspecs = given.filter((word, index) => word !== "tag" && given[index - 1] !== "tag");
  if (given.length === 0) {
    if (hasOption(push, "--tags")) return [];
    const settings = [
      ...(await settingsOf(repository, world)),
      ...optionValues(push.globals, "-c"),
    ];
    const valuesOf = (key: string): string[] =>
      settings.flatMap((each) => (each.startsWith(`${key}=`) ? each.slice(key.length + 1) : []));
    const mode = valuesOf("push.default").at(-1);
    refspecs = valuesOf(`remote.${remote ?? "origin"}.push`);
    if (refspecs.length === 0 && mode === "upstream")
      refspecs = valuesOf(`branch.${current}.merge`);
    if (refspecs.length === 0) refspecs = [mode === "matching" ? ":" : "HEAD"];
    if (remote === UNKNOWN) refspecs.push(UNKNOWN);
  }
  return refspecs.map((refspec) => {
    if (refspec === ":") return "*";
    const destination = refspec.slice(refspec.lastIndexOf(":") + 1).replace(/^\+/, "");
    const branch = destination.replace(/^(refs\/)?heads\/|^refs\/(?=\*$)/, "");
    return branch === "HEAD" || branch === "@" ? current : branch;
  });
}
