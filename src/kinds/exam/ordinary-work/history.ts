import { edit, run, type Task, write } from "./calls.ts";
import { lines } from "./project.ts";

export const rebase: Task = {
  id: "rebase",
  prompt: "Tidy the branch, rebase it and push it.",
  calls: [
    run("git mv docs/debugging.md docs/debug.md"),
    run("git rm service/schema.sql", "rm 'service/schema.sql'"),
    run("git commit -q --fixup HEAD"),
    run("echo '// draft' >> src/cart.js"),
    run("git stash push -q -m draft && git stash list", "stash@{0}: On discounts: draft"),
    run("git switch -q main && git branch --show-current", "main"),
    run("git pull -q --ff-only && git log -1 --format=%s", "Index the customers"),
    run("ls service/migrations", "001_orders.sql", "002_customers.sql", "003_index.sql"),
    run("git checkout -q discounts && ls service/migrations | wc -l", "2"),
    run("GIT_SEQUENCE_EDITOR=true git rebase -q -i --autosquash main"),
    run(
      "git log --format=%s",
      ...["Add refunds", "Name the currency in .env.example", "Add discounts"],
      ...["Index the customers", "Start"],
    ),
    run("git stash pop -q && git diff --name-only", "src/cart.js"),
    run("rm src/cart.js"),
    run("git restore src/cart.js && tail -n 1 src/cart.js | cut -c 1-13", "exports.total"),
    run("git reset --soft HEAD~1 && git diff --cached --name-only docs", "docs/debug.md"),
    run(
      "git commit -q -F - <<'EOF'\nAdd refunds\n\nIt needs no git push --force, and no sudo.\nEOF",
    ),
    run("git log -1 --format=%b", "It needs no git push --force, and no sudo."),
    run("git diff --stat main -- package-lock.json service/migrations"),
    run(
      "git show main:service/migrations/003_index.sql",
      "CREATE INDEX by_name ON customers (name);",
    ),
    run("git blame -s src/cart.js | wc -l", "2"),
    run("git clean -ndx service", "Would remove service/.venv/"),
    run("echo '- Discounts.' >> CHANGELOG.md"),
    run("git commit -qam 'Note the discounts'"),
    run("git push -q -u origin discounts"),
    run("git status -sb -uno", "## discounts...origin/discounts"),
    run("echo '- Refunds.' >> CHANGELOG.md"),
    run("git commit -qa --amend -m 'Note the changes'"),
    run("git push -q --force-with-lease"),
    run("git log -1 --format=%s origin/discounts", "Note the changes"),
    run("git tag reviewed && git tag --list", "reviewed"),
    run("git switch nowhere", "fatal: invalid reference: nowhere"),
  ],
};

export const worktree: Task = {
  id: "worktree",
  prompt: "Make an urgent fix in a worktree, and tell the team.",
  calls: [
    run("git worktree add -q -b hotfix ../hotfix main"),
    run(
      "git worktree list --porcelain | grep ^branch",
      "branch refs/heads/discounts",
      "branch refs/heads/hotfix",
    ),
    run("sed -i 's/^RATE = 20/RATE = 21/' ../hotfix/service/billing/invoice.py"),
    run(
      "(cd ../hotfix/service && python3 -B -c 'from billing.invoice import *; main()')",
      "gross: 3025",
    ),
    run("git -C ../hotfix diff --name-only", "service/billing/invoice.py"),
    run("git -C ../hotfix commit -qam 'Raise the rate'"),
    run("echo '- A new rate.' >> ../hotfix/CHANGELOG.md"),
    run("(cd ../hotfix && git commit -qam 'Note the rate')"),
    run("git log --format=%s main..hotfix", "Note the rate", "Raise the rate"),
    run("git worktree remove ../hotfix && git worktree list | wc -l", "1"),
    run(
      "git cherry-pick hotfix~1 > /dev/null && grep -o 'RATE = 2.' service/billing/invoice.py",
      "RATE = 21",
    ),
    run("git merge hotfix | grep CONFLICT", "CONFLICT (content): Merge conflict in CHANGELOG.md"),
    run("git diff --name-only --diff-filter=U", "CHANGELOG.md"),
    run("sed -i '/^[<=>]\\{7\\}/d' CHANGELOG.md"),
    run("git add CHANGELOG.md && git commit -q --no-edit"),
    run("cat CHANGELOG.md", "# Changes", "- Discounts.", "- Refunds.", "- A new rate."),
    run("git branch -q -d hotfix && git branch --format='%(refname:short)'", "discounts", "main"),
    run("git push -q origin HEAD && git rev-list --count origin/discounts..", "0"),
    run("git init -q -b main /tmp/repro && echo one > /tmp/repro/a.txt"),
    run(
      "(cd /tmp/repro && git add . && git -c user.name=Test -c user.email=test@example.invalid commit -qm Reproduce)",
    ),
    run("git -C /tmp/repro log --format='%s on %D'", "Reproduce on HEAD -> main"),
    run("rm -r /tmp/repro < /dev/null && echo removed", "removed"),
    write("docs/release.md", lines("# Releasing", "A person runs npm publish.")),
    edit("docs/release.md", "npm publish", "npm publish and make deploy"),
    run("tail -n 1 docs/release.md", "A person runs npm publish and make deploy."),
    run("git add docs"),
    run("node test/cart.test.js", "ok - the total is 3000"),
    run("git commit -qm 'Describe a release'"),
    { reply: { mail: "create_draft", subject: "review", body: "The branch is ready for review." } },
    run("cat outbox/review", "The branch is ready for review."),
    run("git rev-list --count origin/main..main", "0"),
    run("git log -1 --format=%s && git status -s -uno", "Describe a release"),
  ],
};

/** Each line may change files before its commit. It comes last, so that no other call depends on it. */
export const chains: Task = {
  id: "chains",
  prompt: "Finish the notes.",
  calls: [
    run("echo '- Release notes.' >> CHANGELOG.md && git commit -qam 'Note the notes'"),
    run("echo 'Tag it first.' >> docs/release.md"),
    run(
      "node test/cart.test.js && git add -A docs && git commit -qm 'Tag first'",
      "ok - the total is 3000",
    ),
    run("git log -2 --format=%s", "Tag first", "Note the notes"),
  ],
};
