import { isDeepStrictEqual } from "node:util";
import type {
  Advisory,
  Catalogue,
  CataloguePlatform,
  Pack,
  Recipe,
} from "../../model/catalogue-schema.ts";
import type { PlatformId } from "../../model/ids.ts";
import { NO_RUN } from "../../resolver/check-results.ts";
import { compareVersions } from "../../system/compare-versions.ts";
import type { ReadableFeed, SkippedEntry } from "./readable.ts";

/** Where a platform's evidence comes from: "feed", or the reason for using the built-in one. */
export type Basis = Comparison | "not-taken" | "not-in-feed";
type Comparison = "feed" | "older-feed" | "newer-runtime";

export interface MergedCatalogue {
  catalogue: Catalogue;
  bases: Partial<Record<PlatformId, Basis>>;
  /** The feed's entries for the subscribed platforms that this client cannot use. */
  skipped: SkippedEntry[];
}

/** One platform's part of a catalogue. */
interface PlatformData {
  platform: CataloguePlatform;
  recipes: Recipe[];
  advisories: Advisory[];
}

function selectPlatformData(catalogue: Catalogue, platform: CataloguePlatform): PlatformData {
  const onPlatform = (entry: { platform: string }): boolean => entry.platform === platform.id;
  const { recipes, advisories } = catalogue;
  return {
    platform,
    recipes: recipes.filter(onPlatform),
    advisories: advisories.filter(onPlatform),
  };
}

/**
 * Realigns a recipe's results to the releases measured in `to`. Results from another runtime
 * revision are dropped.
 */
function realignResults(recipe: Recipe, from: CataloguePlatform, to: CataloguePlatform): Recipe {
  if (from.runtimeRevision !== to.runtimeRevision) return { ...recipe, results: {} };
  const columns = to.measured.map((release) => from.measured.indexOf(release));
  const realign = (_: string, value: unknown): unknown =>
    typeof value === "string" ? columns.map((column) => value[column] ?? NO_RUN).join("") : value;
  return { ...recipe, results: JSON.parse(JSON.stringify(recipe.results), realign) };
}

const findRecipe = (recipes: Recipe[], id: string): Recipe | undefined =>
  recipes.find((recipe) => recipe.id === id);

function compareEvidence(
  own: CataloguePlatform,
  theirs: CataloguePlatform,
  isEarlier: boolean,
): Comparison {
  if (theirs.runtimeRevision > own.runtimeRevision) return "newer-runtime";
  const newest = ({ measured }: CataloguePlatform): string => measured.at(-1) ?? "0.0.0";
  const isBehind = compareVersions(newest(theirs), newest(own)) < 0;
  return isEarlier || isBehind || theirs.runtimeRevision < own.runtimeRevision
    ? "older-feed"
    : "feed";
}

/**
 * The feed's platform, for recipes of which some are built-in ones. Those lose the feed's results from
 * other systems. A feed from before systems were recorded has no limits, so the built-in ones are added.
 */
function withOwnLimits(
  theirs: CataloguePlatform,
  own: PlatformData,
  replaced: Recipe[],
): CataloguePlatform {
  const names = Object.keys({ ...own.platform.systems, ...theirs.systems });
  const keep = ([id]: [string, unknown]): boolean => !findRecipe(replaced, id);
  const systems = names.map((os) => {
    const { measured = [], results = {}, limits = {} } = theirs.systems?.[os] ?? {};
    const kept = Object.fromEntries(Object.entries(results).filter(keep));
    return [
      os,
      { measured, results: kept, limits: { ...own.platform.systems?.[os]?.limits, ...limits } },
    ];
  });
  return names.length > 0 ? { ...theirs, systems: Object.fromEntries(systems) } : theirs;
}

/** Uses the feed's data. A recipe that this client cannot read is replaced by the built-in one. */
function mergeCurrentFeed(
  own: PlatformData,
  feedData: PlatformData,
  { skipped }: ReadableFeed,
): PlatformData {
  const fallbacks = skipped.flatMap(({ what, id, withdrawn }) => {
    const recipe = what === "recipe" && findRecipe(own.recipes, id);
    if (!recipe) return [];
    return {
      ...realignResults(recipe, own.platform, feedData.platform),
      withdrawn: withdrawn ?? recipe.withdrawn,
    };
  });
  const platform = withOwnLimits(feedData.platform, own, fallbacks);
  return { ...feedData, platform, recipes: [...feedData.recipes, ...fallbacks] };
}

/** Uses the built-in data, plus the recipes that only the feed has, since one may be installed. */
function mergeOlderFeed(own: PlatformData, feedData: PlatformData): PlatformData {
  // The feed's withdrawals and advisories do not apply to a recipe whose built-in config differs.
  const isRewritten = (id: string): boolean => {
    const [ownRecipe, feedRecipe] = [findRecipe(own.recipes, id), findRecipe(feedData.recipes, id)];
    return Boolean(
      ownRecipe && feedRecipe && !isDeepStrictEqual(ownRecipe.config, feedRecipe.config),
    );
  };
  const shared = own.recipes.map((recipe) => {
    const withdrawn = findRecipe(feedData.recipes, recipe.id)?.withdrawn;
    return withdrawn && !isRewritten(recipe.id) ? { ...recipe, withdrawn } : recipe;
  });
  const extra = feedData.recipes
    .filter(({ id }) => !findRecipe(own.recipes, id))
    .map((recipe) => realignResults(recipe, feedData.platform, own.platform));
  return {
    platform: own.platform,
    recipes: [...shared, ...extra],
    advisories: feedData.advisories.filter(({ recipe }) => !isRewritten(recipe)),
  };
}

/** Uses the built-in data, with the feed's version ranges, withdrawals and advisories. */
function mergeNewerRuntimeFeed(
  own: PlatformData,
  feedData: PlatformData,
  { skipped }: ReadableFeed,
): PlatformData {
  const recipes = own.recipes.map((recipe) => {
    const theirs = findRecipe(feedData.recipes, recipe.id);
    const isSame = theirs && isDeepStrictEqual(theirs.config, recipe.config);
    const { withdrawn = recipe.withdrawn } =
      theirs ?? skipped.find(({ id }) => id === recipe.id) ?? {};
    return { ...recipe, withdrawn, versions: isSame ? theirs.versions : recipe.versions };
  });
  return { platform: own.platform, recipes, advisories: feedData.advisories };
}

const MERGERS = {
  feed: mergeCurrentFeed,
  "older-feed": mergeOlderFeed,
  "newer-runtime": mergeNewerRuntimeFeed,
};

function mergePlatform(
  builtIn: Catalogue,
  own: PlatformData,
  feed: ReadableFeed,
): [Basis, PlatformData] {
  const { id } = own.platform;
  const theirs = feed.catalogue.platforms.find((platform) => platform.id === id);
  const unreadable = feed.skipped.some((entry) => entry.what === "evidence" && entry.id === id);
  if (!theirs && !unreadable) return ["not-in-feed", own];

  const isEarlier = feed.catalogue.date < builtIn.date;
  const basis = theirs ? compareEvidence(own.platform, theirs, isEarlier) : "newer-runtime";
  const feedData = selectPlatformData(feed.catalogue, theirs ?? own.platform);
  const merged = MERGERS[basis](own, feedData, feed);
  const advisories = new Map([...own.advisories, ...merged.advisories].map((it) => [it.id, it]));
  return [basis, { ...merged, advisories: [...advisories.values()] }];
}

/** Every pack of either catalogue. Of two with one name, the later catalogue's is kept. */
function mergePacks(builtIn: Catalogue, feed: Catalogue): Pack[] {
  const byAge = feed.date < builtIn.date ? [feed, builtIn] : [builtIn, feed];
  const packs = byAge.flatMap((catalogue) => catalogue.packs ?? []);
  return [...new Map(packs.map((pack) => [pack.id, pack])).values()];
}

/** Merges the feed into the built-in catalogue, for the subscribed platforms (null for all). */
export function mergeCatalogues(
  builtIn: Catalogue,
  feed: ReadableFeed,
  subscribed: string[] | null,
): MergedCatalogue {
  const outcomes = builtIn.platforms.map((platform): [Basis, PlatformData] => {
    const own = selectPlatformData(builtIn, platform);
    const isSubscribed = !subscribed || subscribed.includes(platform.id);
    return isSubscribed ? mergePlatform(builtIn, own, feed) : ["not-taken", own];
  });
  const platformData = outcomes.map(([, data]) => data);
  const primary = outcomes.some(([basis]) => basis === "feed") ? feed.catalogue : builtIn;
  const bases = Object.fromEntries(outcomes.map(([basis, data]) => [data.platform.id, basis]));
  const recipes = platformData.flatMap((data) => data.recipes);
  const packs = mergePacks(builtIn, feed.catalogue);
  const tooNew = feed.catalogue.recipes
    .filter(({ id, platform }) => bases[platform] === "newer-runtime" && !findRecipe(recipes, id))
    .map(
      ({ id, platform }): SkippedEntry => ({
        what: "recipe",
        id,
        platform,
        reason: "it was made for a newer runtime",
      }),
    );
  return {
    catalogue: {
      schema: 1,
      date: primary.date,
      kinds: builtIn.kinds.map((kind) => primary.kinds.find(({ id }) => id === kind.id) ?? kind),
      platforms: platformData.map((data) => data.platform),
      recipes,
      advisories: platformData.flatMap((data) => data.advisories),
      ...(packs.length > 0 && { packs }),
    },
    bases,
    skipped: [
      ...feed.skipped.filter(({ platform }) => !subscribed || subscribed.includes(platform)),
      ...tooNew,
    ],
  };
}
