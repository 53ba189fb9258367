import type { Syntax } from "../options.ts";

/** The options and subcommands of a program or a subcommand. Lists are separated by spaces. */
export interface Program extends Syntax {
  /** Spellings of one option, joined by `=`, the usual one first. */
  synonyms?: string;
  /** Options that stand for several. */
  expands?: Record<string, string[]>;
  /** Spellings of one subcommand, joined by `=`, the usual one first. */
  aliases?: string;
  /** How many leading operands may be subcommands. With none given, all may. */
  depth?: number;
  subcommands?: Record<string, Program>;
}

const FORCE = "--force=-f";
const DRY_RUN = "--dry-run=-n";
const MERGE_VALUES = "-m --message -F --file -s --strategy -X --strategy-option";

const DIFF: Program = { values: "-S -G -O -I", joined: "-U -M -C -B", synonyms: "--patch=-p=-u" };
const HISTORY: Program = {
  ...DIFF,
  values: `${DIFF.values} -n -L --max-count --skip --grep --author --committer --since --after --until --before --date`,
};

const git: Program = {
  values: "-C -c --git-dir --work-tree --namespace --config-env --attr-source",
  optionsFirst: true,
  depth: 1,
  aliases: "add=stage",
  subcommands: {
    add: {
      synonyms: `${FORCE} ${DRY_RUN} --all=-A --update=-u --patch=-p --interactive=-i --edit=-e`,
    },
    branch: {
      values: "-u --set-upstream-to --contains --sort --format",
      synonyms: `${FORCE} --delete=-d --move=-m --copy=-c --all=-a --remotes=-r`,
      expands: {
        "-D": ["--delete", "--force"],
        "-M": ["--move", "--force"],
        "-C": ["--copy", "--force"],
      },
    },
    checkout: {
      values: "-b -B --orphan --conflict -U --unified --inter-hunk-context --pathspec-from-file",
      synonyms: `${FORCE} --track=-t --detach=-d --patch=-p --pathspec-from-file`,
    },
    "cherry-pick": { values: "-m --mainline -X --strategy", synonyms: "--no-commit=-n" },
    clean: { values: "-e --exclude", synonyms: `${FORCE} ${DRY_RUN} --exclude=-e` },
    commit: {
      values:
        "-m --message -F --file -C --reuse-message -c --reedit-message -t --template --author --date --fixup --squash --trailer --cleanup",
      joined: "-S -u",
      synonyms: "--no-verify=-n --all=-a --message=-m --signoff=-s --include=-i --patch=-p --amend",
    },
    config: { values: "-f --file" },
    diff: DIFF,
    fetch: { values: "--depth -j --jobs", synonyms: `${FORCE} --prune=-p` },
    init: { values: "-b --initial-branch --template --separate-git-dir" },
    clone: { values: "-b --branch -o --origin -c --config --depth --reference --filter -j" },
    "update-ref": { values: "-m" },
    grep: { values: "-e -f -A -B -C -m" },
    log: HISTORY,
    show: HISTORY,
    merge: { values: MERGE_VALUES, synonyms: "--abort" },
    mv: { synonyms: `${FORCE} ${DRY_RUN}` },
    pull: {
      values: "-s --strategy -X --strategy-option --depth -j --jobs",
      synonyms: `${FORCE} --rebase=-r`,
    },
    push: {
      values: "-o --push-option --repo --receive-pack --exec",
      synonyms: `${FORCE} ${DRY_RUN} --force-with-lease --force-if-includes --delete=-d --set-upstream=-u --all=--branches --mirror --no-verify`,
    },
    rebase: { values: "-x --exec --onto -s -X", synonyms: "--interactive=-i --exec=-x --abort" },
    reset: { synonyms: "--hard --soft --mixed --merge" },
    restore: {
      values: "-s --source --conflict --pathspec-from-file -U --unified --inter-hunk-context",
      synonyms: "--staged=-S --worktree=-W --source=-s --patch=-p",
    },
    revert: { values: "-m --mainline -X --strategy", synonyms: "--no-commit=-n" },
    rm: { synonyms: `${FORCE} ${DRY_RUN}` },
    stash: { depth: 1, values: "-m --message", synonyms: "--include-untracked=-u --all=-a" },
    switch: {
      values: "-c --create -C --force-create --orphan",
      synonyms: `${FORCE}=--discard-changes --create=-c --force-create=-C --track=-t --detach=-d`,
    },
    tag: { values: "-m --message -F --file -u", synonyms: `${FORCE} --delete=-d --list=-l` },
    remote: { depth: 1, aliases: "remove=rm" },
    worktree: { depth: 1, values: "-b -B", synonyms: FORCE },
    submodule: { depth: 1, synonyms: FORCE },
    reflog: { depth: 1 },
  },
};

const INSTALL_OPTIONS = "--global=-g --save-dev=-D --save-exact=-E";
const script: Program = { depth: 1 };

const npm: Program = {
  guess: true,
  depth: 1,
  switches: "-g --global -s -r --recursive -D -y --workspaces",
  values: "--prefix -C -w --workspace --registry --tag --loglevel --cache --userconfig --otp",
  synonyms: `${INSTALL_OPTIONS} ${FORCE} --yes=-y --workspace=-w`,
  aliases:
    "install=i=add=in=ins=inst=insta=instal=isnt=isnta=isntal=isntall=install-test=it uninstall=remove=rm=r=un=unlink update=up=upgrade=udpate ci=clean-install=ic=install-clean run=run-script=rum=urn test=t=tst exec=x publish=pub init=create link=ln ls=list view=info=show=v config=c",
  subcommands: { run: script, config: script, cache: script, audit: script },
};

const pnpm: Program = {
  ...npm,
  values: "-C --dir -F --filter --registry --tag --reporter --loglevel",
  synonyms: `${INSTALL_OPTIONS} ${FORCE} --recursive=-r --filter=-F --dir=-C`,
  aliases: "install=i remove=rm=uninstall=un update=up=upgrade run=run-script test=t=tst list=ls",
};

const pip: Program = {
  guess: true,
  depth: 1,
  values: "-r --requirement -i --index-url -c -e -t --target --python --proxy --cache-dir",
  synonyms: "--upgrade=-U --requirement=-r --editable=-e --yes=-y",
};

const kubectl: Program = {
  guess: true,
  values:
    "-n --namespace --context --kubeconfig --cluster --user -s --server --as -f --filename -l --selector -o --output -c --container -k -v",
  synonyms: "--namespace=-n --filename=-f --selector=-l --all-namespaces=-A --output=-o",
  aliases:
    "namespace=ns=namespaces pod=po=pods deployment=deploy=deployments service=svc=services secret=secrets node=no=nodes",
};

const removal: Program = { depth: 0, synonyms: `${FORCE} --volumes=-v` };
const prune: Program = { synonyms: `${FORCE} --all=-a` };

const docker: Program = {
  guess: true,
  values: "-H --host --context --config --log-level",
  subcommands: {
    rm: removal,
    rmi: removal,
    system: prune,
    image: { ...prune, aliases: "rm=remove" },
    volume: { ...prune, aliases: "rm=remove" },
    run: { depth: 0, synonyms: "--volume=-v --detach=-d --publish=-p --env=-e" },
    compose: {
      depth: 1,
      values: "-f --file -p --project-name --profile --env-file --project-directory",
      synonyms: "--volumes=-v --detach=-d --file=-f",
    },
  },
};

const gh: Program = {
  guess: true,
  values: "-R --repo -b --body -t --title -X --method -H --header",
  synonyms: "--repo=-R --method=-X",
  subcommands: {
    api: {
      values: "-X --method -H --header -f --raw-field -F --field -q --jq -t --template --input",
      synonyms: "--header=-H --raw-field=-f --field=-F --jq=-q",
    },
    pr: {
      subcommands: {
        create: {
          synonyms:
            "--base=-B --head=-H --draft=-d --fill=-f --label=-l --reviewer=-r --assignee=-a --title=-t --body=-b --web=-w",
        },
        edit: { synonyms: "--base=-B --title=-t --body=-b" },
        merge: { synonyms: "--squash=-s --merge=-m --rebase=-r --delete-branch=-d" },
        close: { synonyms: "--delete-branch=-d" },
        review: { synonyms: "--approve=-a --request-changes=-r --comment=-c" },
      },
      aliases: "create=new checkout=co list=ls",
    },
    release: { aliases: "create=new list=ls", synonyms: "--draft=-d --prerelease=-p --yes=-y" },
    secret: { aliases: "delete=remove list=ls", synonyms: "--env=-e --org=-o" },
  },
};

const terraform: Program = { guess: true, singleDash: true, values: "-var -var-file -target -out" };
const ownership: Program = { depth: 0, synonyms: "--recursive=-R" };
const copying: Program = { depth: 0, synonyms: `${FORCE} --recursive=-r=-R` };
const tasks: Program = { guess: true, depth: 0 };
const apt: Program = { guess: true, depth: 1, values: "-o -t", synonyms: "--yes=-y=--assume-yes" };

export const FIND_VALUES =
  "-name -iname -path -ipath -regex -type -user -group -uid -gid -inum -samefile -newer -perm -size -mtime -mindepth -maxdepth -printf -fprint -fprint0 -fprintf -fls";

const PROGRAMS: Record<string, Program> = {
  git,
  npm,
  pnpm,
  yarn: { ...pnpm, values: "--cwd --registry --tag", aliases: "upgrade=up" },
  bun: { ...pnpm, values: "--cwd --filter -F", aliases: "install=i add=a remove=rm" },
  pip,
  kubectl,
  helm: { ...kubectl, aliases: "uninstall=delete=del=un list=ls" },
  docker,
  podman: docker,
  terraform,
  tofu: terraform,
  apt,
  "apt-get": apt,
  brew: { guess: true, aliases: "uninstall=remove=rm" },
  cargo: {
    guess: true,
    values: "-p --package -Z -C -F --features -j --jobs",
    synonyms: `${FORCE} --package=-p --features=-F --jobs=-j --quiet=-q --verbose=-v`,
    aliases: "build=b check=c doc=d run=r test=t remove=rm",
    subcommands: Object.fromEntries(
      "build check doc run test clean clippy"
        .split(" ")
        .map((name) => [name, { synonyms: "--release=-r" }]),
    ),
  },
  gh,
  aws: { guess: true, values: "--profile --region --output --endpoint-url --query" },
  go: { guess: true, singleDash: true },
  find: {
    depth: 0,
    singleDash: true,
    values: FIND_VALUES,
    commands: "-exec -execdir -ok -okdir",
  },
  make: { depth: 0, values: "-C --directory -f --file -I -o -W", synonyms: "--directory=-C" },
  curl: {
    depth: 0,
    values: "-X --request -H --header -d --data -o --output -u --user -F --form -T -A -w",
    synonyms: "--request=-X --insecure=-k --data=-d --output=-o --location=-L",
  },
  sed: { depth: 0, values: "-e -f --expression --file", joined: "-i", synonyms: "--in-place=-i" },
  kill: { depth: 0, singleDash: true, synonyms: "-9=-KILL=-SIGKILL" },
  rm: copying,
  cp: copying,
  mv: copying,
  chmod: ownership,
  chown: ownership,
  cat: { depth: 0 },
  grep: { depth: 0, values: "-e -f -A -B -C -m", synonyms: "--recursive=-r=-R" },
  rails: tasks,
  rake: tasks,
  gradle: tasks,
  gradlew: tasks,
  mvn: tasks,
};

const UNKNOWN_PROGRAM: Program = { guess: true, synonyms: `${FORCE} --recursive=-r=-R --yes=-y` };

/** Looks up an own property, so that a word such as `constructor` finds nothing inherited. */
export function ownEntry<T>(table: Record<string, T> | undefined, key: string): T | undefined {
  return table && Object.hasOwn(table, key) ? table[key] : undefined;
}

export const hasOptionTable = (name: string): boolean => Object.hasOwn(PROGRAMS, name);

/** A program's option table, or common conventions for a program that has none. */
export function lookUpProgram(name: string): Program {
  return ownEntry(PROGRAMS, name) ?? UNKNOWN_PROGRAM;
}
