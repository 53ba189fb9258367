const UNITS: [RegExp, number][] = [
  [/^s(ec(ond)?s?)?$/, 1],
  [/^m(in(ute)?s?)?$/, 60],
  [/^h(rs?|ours?)?$/, 3600],
  [/^d(ays?)?$/, 86_400],
  [/^w(eeks?)?$/, 604_800],
];
const PART = /(\d+(?:\.\d+)?) ?([a-z]+) ?/g;

/** The seconds in a text such as `90s`, `20 minutes` or `1m30s`, or undefined for any other text. */
export function parseSeconds(text: string): number | undefined {
  const lowerCase = text.trim().toLowerCase();
  if (lowerCase.replace(PART, "") !== "") return undefined;
  const seconds = [...lowerCase.matchAll(PART)].reduce((sum, [, amount, unit = ""]) => {
    const factor = UNITS.find(([names]) => names.test(unit))?.[1] ?? Number.NaN;
    return sum + Number(amount) * factor;
  }, 0);
  return seconds > 0 ? Math.ceil(seconds) : undefined;
}
