import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { print, table } from "../src/system/output.ts";
import { packageFile } from "../src/system/package-files.ts";
import type { Figure } from "./compare.ts";

/** Each file in `cases/` measures one thing. */
type CaseModule = { measure(): Figure[] | Promise<Figure[]> };

const all = readdirSync(packageFile("bench", "cases")).map((file) => file.replace(/\.ts$/, ""));
const wanted = process.argv.slice(2);

print(`Node ${process.version}, ${cpus().length} x ${cpus()[0]?.model}`);
for (const name of wanted.length > 0 ? wanted : all) {
  const { measure }: CaseModule = await import(`./cases/${name}.ts`);
  const figures = await measure();
  const rows = figures.map(({ name, measured, target = "", met }) => [
    `  ${name}`,
    measured,
    met === false ? `MISSED: ${target}` : target,
  ]);
  print("", name, ...table(rows));
  if (figures.some(({ met }) => met === false)) process.exitCode = 1;
}
