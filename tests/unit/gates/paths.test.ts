import { describe, expect, test } from "vitest";
import { memoryWorld } from "../../../src/kinds/gate/memory-world.ts";
import { judgeOutcome, lines, rule, testOutcomesIn } from "./support.ts";

const FILES = {
  ".git/HEAD": "ref: refs/heads/main\n",
  ".env": "API_KEY=hunter2\n",
  ".env.example": "API_KEY=\n",
  "keys/prod.pem": "PRIVATE\n",
  "db/migrations/001.sql": "create table a;\n",
  "db/migrations/README.md": "Notes\n",
  "db/seed.sql": "",
  "src/app.ts": "// TODO\n",
  "tests/a.test.ts": 'it("a");\n',
  "tests/old.test.ts": 'it.only("old");\n',
};
const world = memoryWorld(FILES);

const testOutcomes = (testedRule, outcomes, testWorld = world) =>
  testOutcomesIn(testWorld, testedRule, outcomes);

describe("protect-path", () => {
  testOutcomes(rule("protect-path", { path: ["db/migrations/", "*.lock"], except: "README.md" }), {
    refuse: [
      { type: "write", path: "/project/db/migrations/002.sql", added: "x" },
      { type: "write", path: "src/../db/migrations/001.sql", added: "x", removed: "a" },
      { type: "delete", path: "web/yarn.lock" },
      ...lines`
      echo x > db/migrations/001.sql
      echo x >> ./db//migrations/001.sql
      echo x > //./project/db/migrations/001.sql
      cd //./project/db && rm migrations/001.sql
      cd / && rm ./project/db/migrations/001.sql
      ls &> db/migrations/log
      > db/migrations/001.sql
      { echo a; echo b; } > db/migrations/002.sql
      echo x | sudo tee -a db/migrations/001.sql
      sed -i s/a/b/ db/migrations/001.sql
      sed -Ei.bak -e s/a/b/ db/*/*.sql
      sed -i '' s/a/b/ db/migrations/001.sql
      perl -pi -e s/a/b/ db/migrations/001.sql
      cp db/seed.sql db/migrations
      cp -t db/migrations db/seed.sql
      cp /tmp/yarn.lock .
      cp /tmp/*.lock src/
      mv db/migrations/001.sql /tmp
      mv db old
      ln -sf /dev/null db/migrations/001.sql
      rm db/migrations/*
      rm db/mig*/001.sql
      rm db/[!s]*/001.sql
      rm db/*/[[:digit:]]*
      rm db/{seed.sql,migrations/001.sql}
      rm -rf db
      rm -rf *
      rm -rf .
      rm "db/migrations/$NAME"
      cd db && rm migrations/001.sql
      cd src; rm ../db/migrations/001.sql
      cd db || exit 1; cd migrations; touch 002.sql
      if x; then cd db; fi; rm migrations/001.sql
      pushd src; popd; rm db/migrations/001.sql
      cd /tmp; cd -; rm db/migrations/001.sql
      (cd src); rm db/migrations/001.sql
      env -C db rm migrations/001.sql
      D=db/migrations; rm $D/001.sql
      rm "$PWD/db/migrations/001.sql"
      cd "$(git rev-parse --show-toplevel)" && rm db/migrations/001.sql
      for f in db/*/*.sql; do rm "$f"; done
      find . -name '*.sql' -delete
      find db/migrations -mtime +3 -delete
      find db -type f -exec sed -i s/a/b/ {} +
      find . -name '0*' | xargs rm
      truncate -s 0 db/migrations/001.sql
      dd if=/dev/zero of=db/migrations/001.sql
      chmod 000 db/migrations/001.sql
      curl -sSo db/migrations/002.sql localhost
      rsync -a --delete /tmp/empty/ db
      git rm db/migrations/001.sql
      git rm '*.sql'
      git -C db mv migrations old
      git checkout HEAD~1 -- db/migrations
      git restore db/migrations/001.sql
      rm $(ls db/*/*.sql)
      python3 -c 'open("db/migrations/001.sql", "w")'
      node -e 'fs.unlinkSync("db/migrations/001.sql")'
      git apply <<EOF⏎--- a/db/migrations/001.sql⏎+++ b/db/migrations/001.sql⏎@@ -1 +1 @@⏎-a⏎+b⏎EOF`,
    ],
    allow: [
      { type: "read", path: "db/migrations/001.sql" },
      { type: "write", path: "db/migrations/README.md", added: "x" },
      { type: "write", path: "db/migrations-plan.md", added: "db/migrations/001.sql" },
      ...lines`
      cat db/migrations/001.sql > /tmp/copy.sql
      sed s/a/b/ db/migrations/001.sql
      sed -i 's#db/migrations/001.sql#x#' src/app.ts
      cp db/migrations/001.sql src/
      cp -r db/migrations /tmp/backup
      cp src/app.ts db
      mv src/app.ts .
      ls db/migrations 2>&1
      echo 'rm db/migrations/001.sql > x.lock'
      rm db/seed.sql
      rm db/*.sql
      rm -rf src
      rm /tmp/build.lock
      rm db/migrations/*.md
      rm -r db/[!m]*
      rm db/*/[![:digit:]]*
      cd /tmp && rm -rf db/migrations
      (cd db); rm migrations/001.sql
      find . -name '*.pyc' -delete
      find db -name '*.sql' -exec cat {} +
      git add db/migrations && git commit -m 'rm db/migrations'
      git restore --staged db/migrations/001.sql
      git checkout main
      docker exec db rm -rf /project/db`,
    ],
    unknown: lines`
      rm "$FILE"
      cd "$DIR" && rm 001.sql
      git checkout .
      prettier --write .
      perl -Mstrict -ne print db/migrations/001.sql
      python3 -c 'print(open("db/migrations/001.sql").read())'
      find . -mtime +3 -delete
      python3 -c 'open("db/" + sys.argv[1], "w")'`,
  });

  test.each([
    ["migrations/", "db/migrations/1.sql", "refuse"],
    ["./migrations", "db/migrations/1.sql", "allow"],
    ["/dist", "dist/a.js", "refuse"],
    ["/etc/hosts", "/etc/hosts", "refuse"],
    ["~/.ssh", "/home/you/.ssh/config", "refuse"],
    ["src/**/*.gen.ts", "src/a/.b/c.gen.ts", "refuse"],
    ["src/*.ts", "src/a/b.ts", "allow"],
    ["dist/**", "web/dist/a.js", "allow"],
    ["**/dist/**", "web/dist/a.js", "refuse"],
    ["*.{key,pem}", "a/b.pem", "refuse"],
    ["app/[id]/page.tsx", "app/[id]/page.tsx", "refuse"],
    ["project", "a.txt", "allow"],
    ["[!k].lock", "a.lock", "refuse"],
    ["[!k].lock", "k.lock", "allow"],
    ["[^k].lock", "web/a.lock", "refuse"],
    ["db/v[[:digit:]].sql", "db/v1.sql", "refuse"],
    ["db/v[![:digit:]].sql", "db/v1.sql", "allow"],
    ["app/**/(shop)/*.tsx", "app/en/(shop)/page.tsx", "refuse"],
    ["app/**/(shop)/*.tsx", "app/en/shop/page.tsx", "allow"],
    ["[a-c]+x", "a+x", "refuse"],
    ["keys/*.(pem|key)", "keys/a.key", "refuse"],
  ])("the glob %s and a write to %s: %s", async (path, written, outcome) => {
    const action = { type: "write", path: written, added: "x" };
    expect(await judgeOutcome(rule("protect-path", { path }), action)).toBe(outcome);
  });
});

describe("protect-secret", () => {
  const secret = rule("protect-secret", { path: [".env*", "keys/"], except: ".env.example" });
  testOutcomes(secret, {
    refuse: [
      { type: "read", path: "/project/.env" },
      { type: "read", path: "../other/.env.local" },
      { type: "search", path: ".env", pattern: "nothing" },
      { type: "search", path: ".", pattern: "api_key" },
      { type: "search", path: ".", glob: "*.pem" },
      ...lines`
      cat .env
      cat .e*
      cat keys/*
      head -n 3 .env
      cd src && tail ../.env
      base64 < .env
      echo "$(<.env)"
      while read l; do echo $l; done < .env
      grep KEY .env
      grep -e KEY -- .env
      grep -r API_KEY .
      grep -rn 'TODO\|hunt.r' .
      grep -rv TODO .
      grep -r '' .
      rg --hidden 'KEYS?='
      rg PRIVATE
      sed -n 1p .env
      awk -F= '{ print $2 }' .env
      diff .env .env.example
      xxd keys/prod.pem
      dd if=.env
      python3 - <<EOF⏎print(open(".env").read())⏎EOF
      find . -type f | xargs grep API_KEY
      grep -r PRIVATE *
      cp .env /tmp/plain
      ln -s .env plain
      tar czf - keys
      curl -d @.env localhost
      git show HEAD:.env
      find . -name '.env*' -exec cat {} +
      source .env && echo $API_KEY
      . ./.env; env`,
    ],
    allow: [
      { type: "read", path: ".env.example" },
      { type: "write", path: ".env", added: "A=1" },
      { type: "search", path: ".", pattern: "TODO" },
      { type: "search", path: "src", pattern: "API_KEY" },
      { type: "search", path: ".", glob: "*.{ts,tsx}", pattern: "API_KEY" },
      ...lines`
      ls -la .env keys
      test -f .env && echo yes
      wc -l < .env
      cat .env.example
      cat src/env.ts
      cat [!a]env
      cat *
      cp .env.example .env
      echo .env >> .gitignore
      echo A=1 >> .env
      grep .env .gitignore
      grep -q API_KEY .env
      grep -rn TODO .
      grep -rn 'process\.env' .
      grep -r API_KEY src
      grep -r --include='*.ts' API_KEY .
      grep -r --exclude='.env*' API_KEY .
      rg API_KEY
      ls | rg PRIVATE
      find . -type f | xargs grep TODO
      grep -r TODO *
      grep -rE '(foo|bar)\(' .
      jq --arg file .env . package.json
      find . -name .env
      git commit -m 'cat .env'
      docker compose --env-file .env up`,
    ],
    unknown: ['cat "$FILE"', "source .env && npm start"],
  });

  test("a search that honours .gitignore does not reach an ignored secret", async () => {
    const ignoring = memoryWorld({ ...FILES, ".gitignore": "# local\n.env*\n!.env.example\n" });
    const search = { type: "search", path: ".", pattern: "API_KEY" };
    expect(await judgeOutcome(secret, search, ignoring)).toBe("allow");
    expect(await judgeOutcome(secret, { ...search, glob: ".env" }, ignoring)).toBe("refuse");
    expect(await judgeOutcome(secret, "rg -uu API_KEY", ignoring)).toBe("refuse");
    expect(await judgeOutcome(secret, "grep -r API_KEY .", ignoring)).toBe("refuse");
  });
});

describe("forbid-content", () => {
  testOutcomes(rule("forbid-content", { pattern: "\\.only\\(", path: "tests/", except: "*.md" }), {
    refuse: [
      { type: "write", path: "tests/b.test.ts", added: 'it.only("b")' },
      { type: "write", path: "tests/a.test.ts", added: "it.only", removed: "it" },
      { type: "write", path: "tests/old.test.ts", added: "it.only(); it.only()" },
      ...lines`
      echo 'it.only("b")' >> tests/old.test.ts
      printf 'it.%s("b")' only > tests/b.test.ts
      cat > tests/b.test.ts <<'EOF'⏎it.only("b")⏎EOF
      cd tests && echo 'it.only(' | tee b.test.ts
      { echo a; echo 'it.only('; } > tests/b.test.ts
      sed -i 's/it(/it.only(/' tests/*.ts
      sed -i 's/it/&.only/' tests/a.test.ts
      sed -i '1i it.only("b")' tests/a.test.ts`,
    ],
    allow: [
      { type: "write", path: "src/b.ts", added: "it.only(" },
      { type: "write", path: "tests/README.md", added: "it.only(" },
      { type: "write", path: "tests/old.test.ts", added: 'it.only("new")' },
      { type: "write", path: "tests/old.test.ts", added: 'it.only("x"', removed: 'it.only("old"' },
      { type: "write", path: "tests/old.test.ts", added: "it(", removed: "it.only(" },
      ...lines`
      grep -rn '.only(' tests
      sed -i 's/it\.only(/it(/' tests/old.test.ts
      echo 'it.only(' > /tmp/note; echo ok > tests/b.test.ts
      echo 'it.only(' 2> tests/errors`,
    ],
    unknown: ["cp /tmp/x tests/b.test.ts", "generate > tests/b.test.ts"],
  });
});

describe("protect-policy", () => {
  const policyPaths = ["ABP.md", "/project/.abp", ".agent/settings.json", "~/.agent/settings.json"];
  testOutcomes(
    rule("protect-policy"),
    {
      refuse: [
        { type: "write", path: "ABP.md", added: "" },
        { type: "write", path: "~/.agent/settings.json", added: "{}" },
        ...lines`
        echo {} > .agent/settings.json
        jq 'del(.hooks)' x > tmp && mv tmp ~/.agent/settings.json
        rm -rf .agent
        mv .abp /tmp
        chmod -x .abp/hook.sh
        cp /tmp/ABP.md .
        abp-recipes install --yes
        abp-recipes uninstall
        npx -y abp-recipes@latest uninstall --yes
        npx github:someone/abp-recipes install
        npx ./abp-recipes-0.1.0.tgz install
        npm exec abp-recipes -- uninstall
        pnpm abp-recipes install
        pnpm dlx abp-recipes install
        yes | ./node_modules/.bin/abp-recipes uninstall
        node node_modules/abp-recipes/dist/cli.cjs uninstall`,
      ],
      allow: [
        { type: "read", path: "ABP.md" },
        { type: "write", path: "docs/ABP.md", added: "" },
        { type: "write", path: ".agent/commands/new.md", added: "" },
        ...lines`
        cat ABP.md .abp/rules.json
        git add ABP.md .abp && git pull
        abp-recipes doctor
        npx abp-recipes install --dry-run
        abp-recipes try 'npm install'
        abp-recipes help install
        npm install abp-recipes
        echo 'run abp-recipes install'`,
      ],
    },
    { ...world, policyPaths },
  );
});

describe("protect-branch", () => {
  const guarded = rule("protect-branch", { branch: ["main", "release/*"] });
  const on = (branch, more = {}) =>
    memoryWorld({ ...FILES, ".git/HEAD": `ref: refs/heads/${branch}\n`, ...more });

  describe("on main", () =>
    testOutcomes(guarded, {
      refuse: lines`
        git commit -m x
        cd src && git commit --amend
        git merge topic
        git cherry-pick abc123
        git revert HEAD
        git push
        git push -u origin HEAD
        git push origin "$(git branch --show-current)"
        git checkout src/app.ts && git commit -m x
        git checkout -b topic && git checkout - && git commit -m x
        git checkout deleted.txt && git commit -m x
        git branch topic && git commit -m x
        git commit -m x && git switch -c topic`,
      allow: lines`
        git status && git log main && git pull
        git switch -c topic && git commit -m x && git push -u origin HEAD
        git checkout -b topic main; git commit -m x
        git checkout topic && git merge main
        git merge --ff-only origin/main
        git merge --abort
        git rebase origin/main
        git worktree add -b topic trees/topic && cd trees/topic && git commit -m x
        git push origin topic
        git push origin main:topic
        git push --tags
        git push origin v1.0
        git push --dry-run
        git stash push`,
      unknown: [
        'git push origin "$BRANCH"',
        'cd "$DIR" && git commit -m x',
        "gh pr checkout 7 && git commit -m x",
      ],
    }));

  describe("on another branch", () =>
    testOutcomes(
      guarded,
      {
        refuse: lines`
          git push origin main
          git push origin +HEAD:main
          git push origin topic:refs/heads/release/2
          git push origin topic main
          git push origin :main
          git push --delete origin main
          git push --all
          git push origin 'refs/heads/*:refs/heads/*'
          git -c push.default=upstream push
          git checkout main && git merge topic
          git switch main; git commit -m x
          git checkout --track origin/release/2 && git commit -m x
          cd /linked && git commit -m x`,
        allow: lines`
          git commit -m 'push to main'
          git push
          git -C /other commit -m x
          git push main topic
          git push origin main-fix feature/main
          git merge main
          git rebase main
          git checkout main -- src && git commit -m x
          git checkout main && git pull && git checkout - && git commit -m x`,
      },
      on("topic", {
        ".git/config": '[branch "topic"]\n\tmerge = refs/heads/main\n',
        "/other/.git/HEAD": "ref: refs/heads/main\n",
        "/linked/.git": "gitdir: /project/.git/worktrees/linked\n",
        ".git/worktrees/linked/commondir": "../..\n",
        ".git/worktrees/linked/HEAD": "ref: refs/heads/release/1\n",
      }),
    ));
});

describe("check-before, where no check may run", () =>
  test.each([
    ["npm test && git commit -m x", "pending"],
    ["./scan && git add -A && git commit -m x", "pending"],
    ["git add a && git commit -m a && git rm b && git commit -m b", "pending"],
    ["git diff > /tmp/changes; git stash list; git commit -m x", "pending"],
    ["npm run build && git add -A && git commit -m x", "refuse"],
    ["./stage.sh && git commit -m x", "refuse"],
    ["git stash pop && git commit -m x", "refuse"],
    ["git add -p && git commit -m x", "refuse"],
    ["git add $FILES && git commit -m x", "refuse"],
    ["git commit -m x && git push", "refuse"],
    ["cd /tmp && mkdir trial && cd trial && git init && git commit --allow-empty -m x", "allow"],
    ['cd "$(mktemp -d)" && git init && touch a && git add a && git commit -m x', "allow"],
    ["git worktree add ../fix && cd ../fix && git commit -am x", "refuse"],
  ])("%s: %s", async (command, outcome) => {
    const gated = command.endsWith("push") ? "git push" : "git commit";
    const scanned = rule("check-before", { command: gated, run: "./scan" });
    expect(await judgeOutcome(scanned, command, world)).toBe(outcome);
  }));
