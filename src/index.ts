export { builtInCatalogue } from "./model/built-in-catalogue.ts";
export type { Advisory, Catalogue, Recipe } from "./model/catalogue-schema.ts";
export type { KindId, PlatformId } from "./model/ids.ts";
export type { Policy, Rule } from "./model/policy.ts";
export type { Config } from "./model/recipe-schema.ts";
export type { System } from "./model/systems.ts";
export type { Barrier, Cost, Scope } from "./model/vocabulary.ts";
export { loadPolicy } from "./policy/load.ts";
export { needsOf } from "./resolver/needs.ts";
export type {
  Choice,
  Label,
  Need,
  Resolution,
  Target,
  TargetOnSystem,
} from "./resolver/resolution.ts";
export { resolve } from "./resolver/resolve.ts";
export { InputError } from "./system/errors.ts";
