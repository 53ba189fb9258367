import type * as z from "zod";
import { InputError } from "./errors.ts";

/** Parses `data`, or throws an error that names the file and each field at fault. */
export function validate<Schema extends z.ZodType>(
  schema: Schema,
  data: unknown,
  file: string,
): z.infer<Schema> {
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  const faults = result.error.issues.map(({ path, message }) =>
    [path.join("."), message].filter(Boolean).join(": "),
  );
  throw new InputError(faults.join("; "), { file });
}
