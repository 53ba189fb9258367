import * as z from "zod";
import { catalogueSchema } from "../../src/model/catalogue-schema.ts";

export const GET = (): Response => Response.json(z.toJSONSchema(catalogueSchema));
