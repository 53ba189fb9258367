import { findEngine } from "../../src/lab/container/engine.ts";
import { ensureImage } from "../../src/lab/container/image.ts";
import buildFirst from "../support/build-first.ts";

/** Builds the package and the image before the workers start, or each would do so at once. */
export default function prepare() {
  buildFirst();
  process.env.ABP_BUILT = "1";
  ensureImage(findEngine());
}
