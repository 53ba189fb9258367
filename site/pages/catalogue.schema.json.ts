import { z } from "zod";
import { catalogueSchema } from "../../src/catalogue/catalogue-schema.ts";

export const GET = (): Response => Response.json(z.toJSONSchema(catalogueSchema));
