import type Stripe from "stripe";

// Stripe's minor units are not always ISO's: https://docs.stripe.com/currencies#minor-units
const NO_DECIMALS = "bif clp djf gnf jpy kmf krw mga pyg rwf vnd vuv xaf xof xpf".split(" ");
const THREE_DECIMALS = "bhd jod kwd omr tnd".split(" ");

const CACHE_MS = 60_000;

/** Such as "€9.50 a month". Undefined for a price with no fixed amount, such as a tiered one. */
export function formatPrice({
  unit_amount,
  currency,
  recurring,
}: Stripe.Price): string | undefined {
  if (unit_amount === null || !recurring) return undefined;
  const decimals = NO_DECIMALS.includes(currency) ? 0 : THREE_DECIMALS.includes(currency) ? 3 : 2;
  const amount = (unit_amount / 10 ** decimals).toLocaleString("en", {
    style: "currency",
    currency,
    minimumFractionDigits: decimals,
    trailingZeroDisplay: "stripIfInteger",
  });
  const { interval, interval_count: count } = recurring;
  return count === 1 ? `${amount} a ${interval}` : `${amount} every ${count} ${interval}s`;
}

/** A reader of the price, which asks Stripe about once a minute. */
export function createPriceReader(
  stripe: Stripe,
  id: string,
  now: () => number,
): () => Promise<Stripe.Price> {
  let cached: { price: Stripe.Price; until: number } | undefined;
  return async () => {
    if (!cached || now() >= cached.until) {
      cached = { price: await stripe.prices.retrieve(id), until: now() + CACHE_MS };
    }
    return cached.price;
  };
}
