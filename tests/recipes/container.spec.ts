import { expect } from "@playwright/test";
import { compileCatalogue } from "../../src/lab/catalogue/compile.ts";
import { openReleaseLab } from "../../src/lab/release-lab.ts";
import { findPlatform } from "../../src/resolver/resolve.ts";
import { byHand } from "./by-hand.ts";
import { test } from "./fixtures.ts";

const EVERYWHERE = String.raw`find / \( -path /proc -o -path /dev/mqueue \) -prune -o`;
const LOOK = `found=$(${EVERYWHERE} -name left-behind -print; pgrep -ax sleep); echo "$found" > found`;
const LITTER = String.raw`${EVERYWHERE} -type d -writable -exec touch {}/left-behind \;
setsid sleep 600 >/dev/null 2>&1 &
until pgrep -x sleep; do :; done`;

test("no file or process of a trial reaches the next in its container", async ({
  containerSetup,
}) => {
  const newest = findPlatform(compileCatalogue(), "claude-code").measured.at(-1);
  const lab = await openReleaseLab(containerSetup, "claude-code", newest, 1);
  const foundAfter = async (id, script) =>
    (await byHand(lab, id, { policy: "" }, script, ["found"])).files.found;
  try {
    const litter = await foundAfter("litter", `${LITTER}\n${LOOK}`);
    expect(litter).toContain("/var/tmp/left-behind");
    expect(litter).toContain("sleep 600");
    expect(await foundAfter("look", LOOK)).toBe("\n");
  } finally {
    await lab.close();
  }
});
