import { join } from "pathe";
import type { Repository } from "./repository.ts";
import type { World } from "./world.ts";

/** Git's settings as `section.name.key=value`, in the order in which later ones win. */
export async function readGitConfig(
  repository: Repository | undefined,
  world: World,
): Promise<string[]> {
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
      const [, key, value] = /^\s*(\w+)\s*=\s*"?([^"#;]*)/.exec(line) ?? [];
      return key ? `${section}.${key.toLowerCase()}=${value?.trim()}` : [];
    });
}

/** A repository's remotes: each address, by the remote's name. */
export async function readRemotes(
  repository: Repository | undefined,
  world: World,
): Promise<Map<string, string>> {
  const matches = (await readGitConfig(repository, world)).map((setting) =>
    /^remote\.(.+?)\.url=(.*)/.exec(setting),
  );
  return new Map(matches.flatMap((match) => (match ? [[match[1] ?? "", match[2] ?? ""]] : [])));
}
