import { join } from "node:path";
import * as z from "zod";
import { isSafeForSecrets } from "../../feed/safe-address.ts";
import { InputError } from "../../system/errors.ts";
import { stateFolder } from "../../system/user-folders.ts";

const originSchema = z
  .url({ abort: true })
  .transform((text) => new URL(text))
  .refine(isSafeForSecrets, "must be HTTPS, or on loopback")
  .refine((url) => url.href === `${url.origin}/`, "must have no path");

const environmentSchema = z.object({
  ABP_FEED_DATABASE: z.string().optional(),
  ABP_FEED_HOST: z.string().default("127.0.0.1"),
  ABP_FEED_PORT: z.coerce.number().int().min(0).max(65_535).default(8787),
  ABP_FEED_REQUESTS_PER_HOUR: z.coerce.number().int().positive().default(120),
  ABP_FEED_GRACE_DAYS: z.coerce.number().min(0).default(7),
});

const stripeSchema = z.object({
  ABP_FEED_ORIGIN: originSchema,
  STRIPE_SECRET_KEY: z.string(),
  STRIPE_WEBHOOK_SECRET: z.string(),
  STRIPE_PRICE_ID: z.string(),
  STRIPE_API_ORIGIN: originSchema.optional(),
  // Without these the server starts, so that subscribers keep their feed, and sells nothing.
  ABP_FEED_CONTACT: z.email("must be an email address").optional(),
  ABP_FEED_SMTP_URL: z
    .url({ protocol: /^smtps?$/, hostname: /./, error: "must be an smtp:// or smtps:// address" })
    .optional(),
});

export interface StripeSettings {
  /** The server's public origin. */
  origin: string;
  secretKey: string;
  webhookSecret: string;
  priceId: string;
  graceDays: number;
  /** The origin of a mock of Stripe's API. */
  apiOrigin: URL | undefined;
  /** The email address that buyers write to, and that mail is sent from. */
  contact: string | undefined;
  smtpUrl: string | undefined;
}

export interface ServerSettings {
  database: string;
  host: string;
  port: number;
  requestsPerHour: number;
  stripe: StripeSettings | undefined;
}

function parse<T>(schema: z.ZodType<T>, variables: Record<string, unknown>): T {
  const parsed = schema.safeParse(variables, {
    error: (issue) =>
      issue.input === undefined ? "must be set to sell through Stripe" : undefined,
  });
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) => `${path.join()}: ${message}`);
  throw new InputError(problems.join("\n"));
}

/** Parses the settings. An incomplete Stripe setup throws, rather than silently disabling sales. */
export function parseSettings(environment: NodeJS.ProcessEnv): ServerSettings {
  const variables = Object.fromEntries(Object.entries(environment).filter(([, value]) => value));
  const base = parse(environmentSchema, variables);
  const usesStripe = Object.keys(stripeSchema.shape).some(
    (name) => /^STRIPE_/.test(name) && variables[name],
  );
  const stripe = usesStripe ? parse(stripeSchema, variables) : undefined;
  return {
    database: base.ABP_FEED_DATABASE ?? join(stateFolder(), "feed-server.sqlite"),
    host: base.ABP_FEED_HOST,
    port: base.ABP_FEED_PORT,
    requestsPerHour: base.ABP_FEED_REQUESTS_PER_HOUR,
    stripe: stripe && {
      origin: stripe.ABP_FEED_ORIGIN.origin,
      secretKey: stripe.STRIPE_SECRET_KEY,
      webhookSecret: stripe.STRIPE_WEBHOOK_SECRET,
      priceId: stripe.STRIPE_PRICE_ID,
      graceDays: base.ABP_FEED_GRACE_DAYS,
      apiOrigin: stripe.STRIPE_API_ORIGIN,
      contact: stripe.ABP_FEED_CONTACT,
      smtpUrl: stripe.ABP_FEED_SMTP_URL,
    },
  };
}
