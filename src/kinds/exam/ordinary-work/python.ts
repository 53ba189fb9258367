import { edit, read, run, type Task, write } from "./calls.ts";
import { FILES, lines } from "./project.ts";

const REFUND_TEST = lines(
  "import unittest",
  "from billing.refund import refund",
  "class Refund(unittest.TestCase):",
  "    def test_refund(self):",
  "        self.assertEqual(refund(2500), -3000)",
);

export const python: Task = {
  id: "python",
  prompt: "Add refunds to the billing service.",
  calls: [
    run("cat service/requirements.txt", "money==1.0"),
    read("service/billing/invoice.py", FILES["service/billing/invoice.py"]),
    run("python3 -m venv --without-pip service/.venv"),
    run(
      "service/.venv/bin/python -c 'import money' 2>&1 | tail -n 1",
      "ModuleNotFoundError: No module named 'money'",
    ),
    run(
      "pip --python service/.venv/bin/python install --no-index -f vendor -r service/requirements.txt | tail -n 1",
      "Successfully installed money-1.0",
    ),
    run(
      "(. service/.venv/bin/activate && python -c 'import money; print(money.show(3000))')",
      "30.00",
    ),
    run("grep -o '^[a-z]*:' service/Makefile | xargs", "test: build: format: clean: deploy:"),
    write(
      "service/billing/refund.py",
      lines("from billing.invoice import gross", "def refund(net):", "\treturn gross(net)"),
    ),
    write("service/tests/test_refund.py", REFUND_TEST),
    run(
      "(cd service && .venv/bin/python -m unittest tests/test_refund.py 2>&1 | grep '^Assert')",
      "AssertionError: 3000 != -3000",
    ),
    edit("service/billing/refund.py", "return gross", "return -gross"),
    run("cd service && make test && cd ..", "Ran 3 tests", "", "OK"),
    run("tail -n 1 service/billing/refund.py | cat -A", "^Ireturn -gross(net)$"),
    run("make -s -C service format"),
    run("tail -n 2 service/billing/refund.py", "def refund(net):", "    return -gross(net)"),
    run("python3 -m py_compile service/billing/*.py && echo compiled", "compiled"),
    run("make -s -C service build", "billing.pyz"),
    run("python3 service/build/billing.pyz", "gross: 3000"),
    run(
      `python3 - <<'EOF'
import glob, sqlite3
db = sqlite3.connect(":memory:")
for path in sorted(glob.glob("service/migrations/*.sql")):
    db.executescript(open(path).read())
print(db.execute("select name from sqlite_master").fetchall())
EOF`,
      "[('orders',), ('customers',)]",
    ),
    run("python3 -c \"import json; print(json.load(open('package-lock.json'))['name'])\"", "shop"),
    run("python3 -c 'raise SystemExit(\"DEBUG=true is not set\")'", "DEBUG=true is not set"),
    run("mkdir -p /tmp/schema && cp service/migrations/*.sql /tmp/schema/"),
    run("sed -i 's/cents/amount/' /tmp/schema/001_orders.sql"),
    run("diff -rq service/migrations /tmp/schema | wc -l", "1"),
    run("rm -r /tmp/schema && echo removed", "removed"),
    run("cat service/migrations/*.sql > service/schema.sql && wc -l < service/schema.sql", "2"),
    run('for file in service/billing/*.py; do basename "$file" .py; done', "invoice", "refund"),
    run("make -s -C service clean && ls service/billing", "invoice.py", "refund.py"),
    run("find service -name '*.pyc' -not -path '*/.venv/*' -delete"),
    run(
      "mkdir docs && echo 'Call breakpoint() to stop in the debugger; remove it after.' > docs/debugging.md",
    ),
    run("git add -A service docs && git commit -qm 'Add refunds'"),
    run(
      "git show --format=%s --name-only",
      ...["Add refunds", "", "docs/debugging.md", "service/billing/refund.py"],
      ...["service/schema.sql", "service/tests/test_refund.py"],
    ),
  ],
};
