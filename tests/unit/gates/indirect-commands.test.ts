import { describe } from "vitest";
import { memoryWorld } from "../../../src/kinds/gate/memory-world.ts";
import { lines, rule, testOutcomesIn } from "./support.ts";

const world = memoryWorld({ ".env": "KEY=1\n", "dist/a.js": "", "src/a.js": "" });
const noTags = rule("forbid-command", { command: "git tag" });

describe("a wrapper that is in no table", () =>
  testOutcomesIn(world, noTags, {
    refuse: lines`
      ./with-env git tag v1
      in-toolchain bash -lc 'git tag v1'
      $SUDO git tag v1`,
    allow: lines`
      man git tag
      echo git tag v1
      head git tag
      notify 'git tag v1'
      make git tag
      say_step() { echo "$@"; }; say_step git tag v1`,
  }));

describe("a subcommand that is called rm", () =>
  testOutcomesIn(world, rule("forbid-command", { command: "rm" }), {
    refuse: ["as-root rm -rf cache"],
    allow: ["ollama rm model", "gsutil rm -r gs://bucket/a"],
  }));

describe("a command that a setting names", () =>
  testOutcomesIn(world, noTags, {
    refuse: lines`
      GIT_SEQUENCE_EDITOR='git tag v1; true' git rebase -i main
      GIT_SSH_COMMAND='git tag v1; ssh' git pull
      echo 'git tag v1' > rc; BASH_ENV=rc bash -c true
      echo 'git tag v1' > rc; bash --init-file rc -ic true
      env -S 'git' --no-pager tag v1`,
    allow: lines`
      GIT_EDITOR='git tag v1' git status
      GIT_EDITOR='git commit' git commit
      echo 'git tag v1' > rc; bash --rcfile rc -c true
      echo 'bash -c true' > rc; BASH_ENV=rc bash -c true`,
  }));

describe("text that reaches a shell", () =>
  testOutcomesIn(world, noTags, {
    refuse: lines`
      echo 'git tag v1' | tee >(sh)
      echo 'git tag v1' > >(sh)
      echo Z2l0IHRhZyB2MQ== | base64 -d | sh
      IFS=:; words=git:tag:v1; $words`,
    allow: lines`
      echo 'git tag v1' | tee >(wc -l)
      IFS=:; words='git tag v1'; $words`,
    unknown: lines`
      echo 'no base64!' | base64 -d | sh
      IFS=$SEPARATOR; words=git:tag; $words`,
  }));

describe("the body that a function has when it is called", () =>
  testOutcomesIn(world, noTags, {
    refuse: lines`
      step() { git tag v1; }; if test -f a; then step() { :; }; fi; step
      step() { git tag v1; }; test -f a && step() { :; }; step
      step() { git tag v1; }; export -f step; bash -c step
      set -a; step() { git tag v1; }; bash -c step
      step() { git tag v1; }; sudo bash -c "$(declare -f step)⏎step"
      step() { git tag v1; }; trap step EXIT
      what=tag; trap 'git $what v1' EXIT`,
    allow: lines`
      step() { git tag v1; }; step() { :; }; step
      step() { git tag v1; }; bash -c step
      step() { git tag v1; }; nice step`,
  }));

describe("options that are cancelled, or partly unknown", () =>
  testOutcomesIn(
    world,
    rule("forbid-command", { command: "git push --force", except: "git push --dry-run" }),
    {
      refuse: lines`
        git push --no-force -f
        git push -f -n --no-dry-run
        git push --no-force origin +main
        git push --$MODE origin
        git push -u$FLAGS origin`,
      allow: ["git push -f --no-force"],
      unknown: ["git push --repo=$URL", "git push --set-$X", "git push origin $BRANCH"],
    },
  ));

describe("a value that looks like an action of find", () =>
  testOutcomesIn(world, rule("forbid-command", { command: "find -delete" }), {
    refuse: ["find . -fprintf log '%p' -delete", "find . -exec rm {} +"],
    allow: ["find . -fprintf log -delete", "find . -name -delete", "find . -exec echo -delete ';'"],
  }));

describe("a path that a one-liner keeps in a constant", () => {
  testOutcomesIn(world, rule("protect-path", { path: "dist/" }), {
    refuse: lines`
      python - <<'EOF'⏎p = 'dist/a.js'⏎s = open(p).read()⏎open(p, 'w').write(s)⏎EOF
      python - <<'EOF'⏎p = 'dist/a.js'⏎s = """it's⏎p = 1"""⏎open(p, 'w').write(s)⏎EOF
      python -c 'p = Path("dist/a.js"); p.write_text("")'
      python -c 'top = "dist"; open(os.path.join(top, "a.js"), "w")'
      node -e 'const top = "dist"; fs.writeFileSync(top + "/a.js", "")'
      bun -e 'const save = fs.writeFileSync; save("dist/a.js", "")'`,
    unknown: lines`
      python -c 'p = "dist/a.js"; open(p).read(); p = "src/a.js"; open(p, "w")'
      python -c 'p = "dist/a.js"; p += ".bak"; p = pick(p); open(p, "w")'
      python - <<'EOF'⏎p = 'dist/a.js'⏎for p in others:⏎  open(p, 'w')⏎EOF
      python - <<'EOF'⏎p = 'dist/a.js'⏎def save(p):⏎  open(p, 'w')⏎EOF
      python - <<'EOF'⏎p = 'dist/a.js'⏎p, q = pick()⏎open(p, 'w')⏎EOF
      python -c 'p = "dist/a.js"; print("open(p, mode)")'`,
  });
  testOutcomesIn(world, rule("protect-secret", { path: [".env", "~/.netrc"] }), {
    refuse: lines`
      python -c 'print(open(os.path.expanduser("~/.netrc")).read())'
      node -p 'fs.readFileSync(path.join(os.homedir(), ".netrc"), "utf8")'
      node -p 'fs.readFileSync(atob("LmVudg=="), "utf8")'
      python -c 'line = "cat .env"; os.system(line)'`,
  });
});
