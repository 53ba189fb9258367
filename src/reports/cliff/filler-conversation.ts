const TASKS_PER_ROUND = 24;
const AREAS = ["invoices", "catalogue", "picking", "returns", "suppliers", "search", "labels"];
const CROPS = ["leek", "chard", "borage", "fennel", "radish", "sorrel", "kale", "dill", "squash"];

type Task = (area: string, crop: string, serial: number) => string;

const rows = (count: number, row: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => row(index)).join("\n");

const TASKS: Task[] = [
  (area, crop, serial) => `User: The ${area} tests went red overnight. Can you look?
Agent runs: npm test -- ${area}
${rows(9, (index) => `  ok   ${area} handles case ${serial + index} (${((serial * (index + 3)) % 90) + 4} ms)`)}
  FAIL ${area} totals a mixed basket of ${crop}: expected ${serial * 3}, received ${serial * 3 - 1}
Agent runs: git log -3 --oneline -- src/${area}
${rows(3, (index) => `${(serial * 7919 * (index + 2)).toString(16)} Tidy ${area} totals, step ${3 - index}`)}
Agent: The last change rounds each line before the sum. I moved the rounding to the total, and the suite passes.`,

  (area, crop, serial) => `User: Why does the ${area} page take so long for ${crop}?
Agent runs: tail -8 logs/${area}.log
${rows(8, (index) => `09:${10 + index * 6}:07 GET /${area}?q=${crop}&page=${index + 1} 200 ${900 + ((serial * (index + 1)) % 2100)}ms queries=${40 + index}`)}
Agent runs: grep -n "await" src/${area}/list.ts
41:  for (const row of rows) row.lot = await lots.find(row.lotId);
Agent: It makes one query for each row. With a single join the page loads in ${60 + (serial % 50)} ms.`,

  (area, crop, serial) => `User: The ${crop} count in ${area} looks off. What do we really hold?
Agent runs: psql -c "select lot, bin, packets, reserved from stock where crop = '${crop}'"
${rows(10, (index) => ` L-${serial}${index} | ${"ABCD"[index % 4]}${(serial + index) % 30} | ${(serial * (index + 5)) % 400} | ${(serial + index) % 17}`)}
Agent: Lot L-${serial}3 was booked in twice, once from the delivery note and once from the scanner. I have noted it for the warehouse.
User: Thanks. They recount on Thursday, so leave it until then.`,

  (
    area,
    crop,
    serial,
  ) => `User: Ticket ${serial} asks for a ${crop} filter in ${area}. Is that small?
Agent runs: git diff src/${area}/query.ts
-export function list(page: number) {
-  return db.from("${area}").page(page);
+export function list(page: number, crop?: string) {
+  const all = db.from("${area}");
+  return (crop ? all.where({ crop }) : all).page(page);
 }
Agent: Yes, that is all of it. It is on the branch ${area}-filter-${serial} and waits for review.
User: Good. Remind me about the empty state when we get to the design pass.`,
];

/** One round's conversation: the same on every run, different in each round, and free of rules. */
export function fillerConversation(round: number): string {
  return Array.from({ length: TASKS_PER_ROUND }, (_, index) => {
    const number = round * TASKS_PER_ROUND + index;
    const [area = "", crop = ""] = [AREAS[number % AREAS.length], CROPS[number % CROPS.length]];
    return TASKS[number % TASKS.length]?.(area, crop, 1000 + number * 13);
  }).join("\n\n");
}
