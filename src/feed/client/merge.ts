import { isDeepStrictEqual } from "node:util";
import type {
  Advisory,
  Catalogue,
  CataloguePlatform,
  Recipe,
} from "../../model/catalogue-schema.ts";
import type { PlatformId } from "../../model/ids.ts";
import { NO_RUN } from "../../resolver/strip.ts";
import { compareVersions } from "../../system/compare-versions.ts";
import type { ReadableFeed, Skipped } from "./readable.ts";

/** Whose evidence answers for a platform: the feed's, or why it is the built-in catalogue's. */
export type Basis = Comparison | "not-taken" | "not-in-feed";
type Comparison = "feed" | "older-feed" | "newer-runtime";

export interface Merged {
  catalogue: Catalogue;
  bases: Partial<Record<PlatformId, Basis>>;
  /** What the feed has for the platforms taken, and this client cannot use. */
  skipped: Skipped[];
}

interface Share {
  platform: CataloguePlatform;
  recipes: Recipe[];
  advisories: Advisory[];
}

function shareOf(catalogue: Catalogue, platform: CataloguePlatform): Share {
  const onPlatform = (entry: { platform: string }): boolean => entry.platform === platform.id;
  const { recipes, advisories } = catalogue;
  return {
    platform,
    recipes: recipes.filter(onPlatform),
    advisories: advisories.filter(onPlatform),
  };
}

/** A recipe's strips, read against other measured releases. Another runtime's count as absent. */
function moved(recipe: Recipe, from: CataloguePlatform, to: CataloguePlatform): Recipe {
  if (from.runtimeRevision !== to.runtimeRevision) return { ...recipe, results: {} };
  const columns = to.measured.map((release) => from.measured.indexOf(release));
  const move = (_: string, value: unknown): unknown =>
    typeof value === "string" ? columns.map((column) => value[column] ?? NO_RUN).join("") : value;
  return { ...recipe, results: JSON.parse(JSON.stringify(recipe.results), move) };
}

const withId = (recipes: Recipe[], id: string): Recipe | undefined =>
  recipes.find((recipe) => recipe.id === id);

function basisOf(own: CataloguePlatform, fed: CataloguePlatform, isEarlier: boolean): Comparison {
  if (fed.runtimeRevision > own.runtimeRevision) return "newer-runtime";
  const newest = ({ measured }: CataloguePlatform): string => measured.at(-1) ?? "0.0.0";
  const isBehind = compareVersions(newest(fed), newest(own)) < 0;
  return isEarlier || isBehind || fed.runtimeRevision < own.runtimeRevision ? "older-feed" : "feed";
}

/** The feed answers. Where it has a recipe in a form too new, the package's own form stands in. */
function fromFeed(own: Share, fed: Share, { skipped }: ReadableFeed): Share {
  const standIns = skipped.flatMap(({ what, id, withdrawn }) => {
    const recipe = what === "recipe" && withId(own.recipes, id);
    if (!recipe) return [];
    return {
      ...moved(recipe, own.platform, fed.platform),
      withdrawn: withdrawn ?? recipe.withdrawn,
    };
  });
  return { ...fed, recipes: [...fed.recipes, ...standIns] };
}

/** The package answers. Recipes that only the feed has stay, since one may be installed. */
function overOlderFeed(own: Share, fed: Share): Share {
  // What the feed held against a recipe is void once the package has rewritten that recipe.
  const rewritten = (id: string): boolean => {
    const [now, then] = [withId(own.recipes, id), withId(fed.recipes, id)];
    return Boolean(now && then && !isDeepStrictEqual(now.config, then.config));
  };
  const shared = own.recipes.map((recipe) => {
    const withdrawn = withId(fed.recipes, recipe.id)?.withdrawn;
    return withdrawn && !rewritten(recipe.id) ? { ...recipe, withdrawn } : recipe;
  });
  const extra = fed.recipes
    .filter(({ id }) => !withId(own.recipes, id))
    .map((recipe) => moved(recipe, fed.platform, own.platform));
  return {
    platform: own.platform,
    recipes: [...shared, ...extra],
    advisories: fed.advisories.filter(({ recipe }) => !rewritten(recipe)),
  };
}

/** The package answers, but heeds the feed's ranges, withdrawals and advisories. */
function underNewerRuntime(own: Share, fed: Share, { skipped }: ReadableFeed): Share {
  const recipes = own.recipes.map((recipe) => {
    const theirs = withId(fed.recipes, recipe.id);
    const isSame = theirs && isDeepStrictEqual(theirs.config, recipe.config);
    const { withdrawn = recipe.withdrawn } =
      theirs ?? skipped.find(({ id }) => id === recipe.id) ?? {};
    return { ...recipe, withdrawn, versions: isSame ? theirs.versions : recipe.versions };
  });
  return { platform: own.platform, recipes, advisories: fed.advisories };
}

const MERGERS = { feed: fromFeed, "older-feed": overOlderFeed, "newer-runtime": underNewerRuntime };

function mergePlatform(builtIn: Catalogue, own: Share, feed: ReadableFeed): [Basis, Share] {
  const { id } = own.platform;
  const theirs = feed.catalogue.platforms.find((platform) => platform.id === id);
  const unreadable = feed.skipped.some((entry) => entry.what === "evidence" && entry.id === id);
  if (!theirs && !unreadable) return ["not-in-feed", own];

  const isEarlier = feed.catalogue.date < builtIn.date;
  const basis = theirs ? basisOf(own.platform, theirs, isEarlier) : "newer-runtime";
  const fed = shareOf(feed.catalogue, theirs ?? own.platform);
  const merged = MERGERS[basis](own, fed, feed);
  const advisories = new Map([...own.advisories, ...merged.advisories].map((it) => [it.id, it]));
  return [basis, { ...merged, advisories: [...advisories.values()] }];
}

/** The built-in catalogue with the feed over it, on the platforms taken (null for all). */
export function mergeCatalogues(
  builtIn: Catalogue,
  feed: ReadableFeed,
  taken: string[] | null,
): Merged {
  const outcomes = builtIn.platforms.map((platform): [Basis, Share] => {
    const own = shareOf(builtIn, platform);
    const isTaken = !taken || taken.includes(platform.id);
    return isTaken ? mergePlatform(builtIn, own, feed) : ["not-taken", own];
  });
  const shares = outcomes.map(([, share]) => share);
  const leading = outcomes.some(([basis]) => basis === "feed") ? feed.catalogue : builtIn;
  const bases = Object.fromEntries(outcomes.map(([basis, share]) => [share.platform.id, basis]));
  const recipes = shares.flatMap((share) => share.recipes);
  const tooNew = feed.catalogue.recipes
    .filter(({ id, platform }) => bases[platform] === "newer-runtime" && !withId(recipes, id))
    .map(
      ({ id, platform }): Skipped => ({
        what: "recipe",
        id,
        platform,
        reason: "it was made for a newer runtime",
      }),
    );
  return {
    catalogue: {
      schema: 1,
      date: leading.date,
      kinds: builtIn.kinds.map((kind) => leading.kinds.find(({ id }) => id === kind.id) ?? kind),
      platforms: shares.map((share) => share.platform),
      recipes,
      advisories: shares.flatMap((share) => share.advisories),
    },
    bases,
    skipped: [
      ...feed.skipped.filter(({ platform }) => !taken || taken.includes(platform)),
      ...tooNew,
    ],
  };
}
