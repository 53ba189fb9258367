import { catalogue } from "../data/built.ts";

export const GET = (): Response => Response.json(catalogue);
