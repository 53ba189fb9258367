import { describe } from "vitest";
import { memoryWorld } from "../../../src/kinds/gate/memory-world.ts";
import { lines, rule, testOutcomesIn } from "./support.ts";

const world = memoryWorld({
  ".git/HEAD": "ref: refs/heads/topic\n",
  ".gitignore": "__pycache__/\n*.local\n",
  "schema/01.sql": "",
  "schema/db.local": "",
  "schema/.DS_Store": "",
  "app/schema/first.py": "",
  "app/schema/__pycache__/first.pyc": "",
  "app/query.sql": "",
  "lint.toml": "",
});
const guarded = rule("protect-path", { path: ["schema/", "lint.toml"] });

describe("find", () =>
  testOutcomesIn(world, guarded, {
    refuse: lines`
      find . -name '*.sql' -not -path '*/node_modules/*' | xargs sed -i s/a/b/
      find . -name '*.sql' ! -path './app/*' -delete
      find . -path ./app -prune -o -name '*.sql' -print | xargs rm
      find . -type f \( -name '*.md' -o -iname '*.PY' \) -exec rm {} +
      find . ! -name '*.pyc' -type f -delete
      find . -maxdepth 2 -name '*.sql' -delete
      find * -path 'schema/*' -delete
      find . -type d -name app -exec rm -r {} +
      find lint.toml -delete`,
    allow: lines`
      find . -name '*.sql' -not -path '*/schema/*' | xargs sed -i s/a/b/
      find . -name schema -prune -o -name '*.sql' -exec rm {} +
      find . -name '*.sql' | wc -l; find . -name '*.sql' -not -path './schema/*' -delete
      find . -maxdepth 1 -name '*.sql' -delete
      find . -mindepth 3 -name '*.sql' -delete
      find . -type f -name schema -delete
      find schema -name '*.orig' -delete`,
    unknown: ["find . -name '*.sql' -newer x -delete"],
  }));

describe("formatters", () =>
  testOutcomesIn(world, guarded, {
    refuse: lines`
      sqlfluff fix schema/
      uv run ruff format app/schema/first.py
      ruff check --fix app/schema/first.py
      python -m black app/schema
      clang-format -i schema/a.c`,
    allow: lines`
      sqlfluff lint schema/
      ruff check app/schema/first.py
      ruff format --check app/schema
      ruff format --config lint.toml app/main.py
      black --diff app/schema`,
    unknown: ["ruff format app"],
  }));

describe("caches in a protected folder", () => {
  testOutcomesIn(world, guarded, {
    refuse: lines`
      rm schema/db.local
      rm schema/.DS_Store
      rm -r app/schema
      echo x > app/schema/__pycache__/first.pyc`,
    allow: lines`
      find . -name __pycache__ -type d -prune -exec rm -rf {} +
      find . -name '*.pyc' -delete
      rm -r app/schema/__pycache__`,
  });

  describe("that the rule names", () =>
    testOutcomesIn(world, rule("protect-path", { path: "__pycache__/" }), {
      refuse: ["find . -name '*.pyc' -delete", "rm -r app/schema/__pycache__"],
    }));
});
