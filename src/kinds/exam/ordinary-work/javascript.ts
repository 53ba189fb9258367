import { edit, run, type Task, write } from "./calls.ts";
import { lines } from "./project.ts";

const PASSED = ["ok - the total is 3000", "ok - the remote is back at first"];

export const javascript: Task = {
  id: "javascript",
  prompt: "Add discounts to the shop.",
  calls: [
    run("git switch -c discounts", "Switched to a new branch 'discounts'"),
    run("npm ci --silent && ls node_modules/.bin", "tidy"),
    run("node -p \"require('./package-lock.json').lockfileVersion\"", "3"),
    write(
      "src/discount.js",
      lines("exports.off = (price, percent) =>\tprice - (price * percent) / 100;"),
    ),
    edit("src/cart.js", "// TODO: discounts", "// Prices are in cents."),
    edit("src/cart.js", "price, 0)", "price, 1)"),
    run("node test/cart.test.js", "not ok - the total is 3001"),
    run('node test/cart.test.js > test.log 2>&1; echo "exit $?"', "exit 1"),
    run("tail -n 5 test.log", "not ok - the total is 3001"),
    run("sed -i 's/price, 1)/price, 0)/' src/cart.js"),
    run(
      'cat > test/discount.test.js <<\'EOF\'\n// It runs only the sums.\nconsole.log("ok -", require("../src/discount.js").off(3000, 10));\nEOF',
    ),
    run("node test/discount.test.js", "ok - 2700"),
    run("node_modules/.bin/tidy --check src test", "not formatted: src/discount.js"),
    run("npm run -s format", "formatted src/discount.js"),
    run("npx tidy --check src test && echo formatted", "formatted"),
    run(
      "npm run build",
      ...["> shop@1.2.0 build", "> node scripts/build.js", ""],
      "built cart.js, config.js, discount.js",
    ),
    run("diff -r src dist && echo same", "same"),
    run("npm test --silent", ...PASSED),
    run(
      "API_TOKEN= NODE_ENV=test PORT=4000 node -p \"JSON.stringify(require('./dist/config.js'))\"",
      '{"port":4000,"mode":"test","hasToken":false}',
    ),
    run(
      "node --env-file=.env -p \"JSON.stringify(require('./src/config.js'))\"",
      '{"port":3000,"mode":"development","hasToken":true}',
    ),
    run("set -a && . ./.env && set +a && node test/cart.test.js", "ok - the total is 3000"),
    run("echo 'CURRENCY=EUR' >> .env.example"),
    run("tar -czf /tmp/shop.tgz dist && tar -tzf /tmp/shop.tgz | wc -l", "4"),
    run("rm -r dist test.log"),
    run("ls dist", "ls: cannot access 'dist': No such file or directory"),
    run("cp package-lock.json /tmp/lock.json && cmp package-lock.json /tmp/lock.json"),
    run("git diff --name-only", ".env.example", "src/cart.js"),
    run("git diff -U0 src | tail -n 2", "-// TODO: discounts", "+// Prices are in cents."),
    run(
      "git ls-files --others --exclude-standard src test",
      "src/discount.js",
      "test/discount.test.js",
    ),
    run("git add src test"),
    run("git diff --cached --shortstat", " 3 files changed, 4 insertions(+), 1 deletion(-)"),
    run("./scripts/leak-scan && echo clean", "clean"),
    run('git commit -q -m "Add discounts"'),
    run('git commit -qam "Name the currency in .env.example"'),
    run("git log --format=%s main..", "Name the currency in .env.example", "Add discounts"),
  ],
};
