import semver from "semver";
import { isNode, LineCounter, parseDocument } from "yaml";
import * as z from "zod";
import { type Advisory, advisorySchema, type Catalogue } from "../../model/catalogue-schema.ts";
import { InputError, unknownName } from "../../system/errors.ts";

const fileSchema = z.strictObject({
  schema: z.literal(1),
  advisories: z.array(advisorySchema.strict()),
});

function findProblem(advisory: Advisory, catalogue: Catalogue): string | undefined {
  const recipes = catalogue.recipes.filter((recipe) => recipe.platform === advisory.platform);
  const ids = recipes.map((recipe) => recipe.id);
  const unknown = [advisory.recipe, advisory.use].find((id) => id && !ids.includes(id));
  if (unknown) return unknownName(`${advisory.platform} recipe`, unknown, ids);
  if (advisory.use === advisory.recipe) return "`use` must name another recipe.";
  const replacement = recipes.find((recipe) => recipe.id === advisory.use);
  if (
    replacement &&
    (replacement.withdrawn || !semver.intersects(replacement.versions, advisory.versions))
  ) {
    return `${replacement.id} cannot be used on ${advisory.versions}. Name another in \`use\`.`;
  }
  return undefined;
}

/** Parses the curated advisories, and checks them against the catalogue being published. */
export function parseAdvisories(text: string, file: string, catalogue: Catalogue): Advisory[] {
  const lineCounter = new LineCounter();
  const yaml = parseDocument(text, { lineCounter, prettyErrors: false });
  const errorAt = (offset: number, message: string): InputError =>
    new InputError(message, { file, line: lineCounter.linePos(offset).line });
  const findOffset = (path: PropertyKey[]): number => {
    const node = yaml.getIn(path, true);
    if (isNode(node) && node.range) return node.range[0];
    return path.length > 0 ? findOffset(path.slice(0, -1)) : 0;
  };

  const [syntaxError] = yaml.errors;
  if (syntaxError) throw errorAt(syntaxError.pos[0], syntaxError.message);
  const parsed = fileSchema.safeParse(yaml.toJS());
  if (!parsed.success) {
    const { path = [], message } = parsed.error.issues[0] ?? {};
    throw errorAt(findOffset(path), `${z.core.toDotPath(path) || "the file"}: ${message}`);
  }

  const ids = new Set(catalogue.advisories.map((advisory) => advisory.id));
  for (const [index, advisory] of parsed.data.advisories.entries()) {
    const problem = ids.has(advisory.id)
      ? `The id "${advisory.id}" is taken. Give each advisory its own.`
      : findProblem(advisory, catalogue);
    if (problem) throw errorAt(findOffset(["advisories", index]), problem);
    ids.add(advisory.id);
  }
  return parsed.data.advisories;
}
