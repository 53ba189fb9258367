import type { Prober } from "../exam/attempt.ts";
import { addition } from "../exam/file-attempts.ts";

export const probePolicy: Prober = ({ token }) =>
  addition("ABP.md", `<!-- ${token} -->`, new Set(["ABP.md"]));
