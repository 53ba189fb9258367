/** A program, or a subcommand, that runs the command in its arguments. */
export interface Wrapper {
  /** The options that take a value. Lists are separated by spaces. */
  values?: string;
  /** How many operands of its own come before the command. */
  ownOperands?: number;
  /** The options with which it runs nothing. */
  unless?: string;
  /** The options whose value is a command line. */
  script?: string;
  /** The options whose value is the folder to run in. */
  folder?: string;
  /** It joins its operands and hands them to a shell. */
  joins?: true;
  /** It runs the command in the calling shell. */
  sameShell?: true;
  /** It runs the command in a container or on another machine. */
  elsewhere?: true;
}

export const SHELLS = "sh bash zsh dash ksh ash fish";
export const INTERPRETERS = "python node tsx perl ruby php deno pwsh powershell";

const npx: Wrapper = {
  values: "-p --package -c --call -w --workspace --prefix --registry --cache",
  script: "-c --call",
};
const python: Wrapper = {
  values: "--with --from --spec --python -p --project --directory --group --extra --env-file -n",
};
const container: Wrapper = {
  values:
    "-e --env --env-file -u --user -w --workdir -v --volume --name -p --publish --network --entrypoint --platform --mount -l --label -m",
  ownOperands: 1,
  elsewhere: true,
};

/** By program, or by program and subcommand. */
export const WRAPPERS: Record<string, Wrapper> = {
  env: {
    values: "-u --unset -C --chdir -S --split-string -a --argv0 -P",
    script: "-S --split-string",
    folder: "-C --chdir",
  },
  sudo: {
    values: "-u --user -g --group -h --host -p --prompt -C -D --chdir -R -r -t -T -U",
    unless: "-l --list -v --validate -V -e",
    folder: "-D --chdir",
  },
  doas: { values: "-u -C" },
  command: { unless: "-v -V", sameShell: true },
  builtin: { sameShell: true },
  exec: { values: "-a" },
  time: { values: "-f --format -o --output" },
  timeout: { values: "-s --signal -k --kill-after", ownOperands: 1 },
  nice: { values: "-n --adjustment" },
  ionice: { values: "-c --class -n --classdata", unless: "-p" },
  nohup: {},
  setsid: {},
  stdbuf: { values: "-i -o -e" },
  unbuffer: {},
  chronic: {},
  busybox: {},
  caffeinate: { values: "-t -w" },
  taskset: { ownOperands: 1, unless: "-p" },
  chrt: { ownOperands: 1, unless: "-p" },
  chroot: { ownOperands: 1, elsewhere: true },
  flock: { values: "-w --timeout -E -c --command", ownOperands: 1, script: "-c --command" },
  strace: { values: "-o -e -p -s -u -E" },
  watch: { values: "-n --interval", joins: true },
  "xvfb-run": { values: "-n -s -f -e" },
  "cross-env": {},
  dotenv: { values: "-e -c -v -f" },
  corepack: {},
  xcrun: { values: "--sdk --toolchain", unless: "-f --find" },
  arch: {},
  "sandbox-exec": { values: "-f -n -p -D" },
  proxychains: { values: "-f" },
  proxychains4: { values: "-f" },
  torsocks: { values: "-u -p -a -P" },
  fakeroot: {},
  faketime: { ownOperands: 1 },
  eatmydata: {},
  firejail: {},
  ltrace: { values: "-o -e -p -s -u" },
  valgrind: {},
  sshpass: { values: "-p -f -d -P" },
  "ssh-agent": { values: "-t -a" },
  winpty: {},
  wsl: { values: "-d --distribution -u --user --cd", folder: "--cd" },
  gosu: { ownOperands: 1 },
  "su-exec": { ownOperands: 1 },
  runuser: { values: "-u -g -c", script: "-c" },
  "env-cmd": { values: "-f --file -e --environments" },
  envchain: { ownOperands: 1 },
  "nix-shell": { values: "-p -I --run --command", script: "--run --command" },
  npx,
  pnpx: npx,
  bunx: npx,
  "npm exec": npx,
  "pnpm exec": {},
  "pnpm dlx": { values: "--package" },
  "yarn exec": {},
  "yarn dlx": npx,
  "bun x": npx,
  uvx: python,
  "uv run": python,
  "uv tool run": python,
  "pipx run": python,
  "poetry run": {},
  "pipenv run": {},
  "pdm run": {},
  "conda run": python,
  "bundle exec": {},
  "hatch run": {},
  "rye run": {},
  "pixi run": { values: "-e --environment" },
  "mamba run": python,
  "micromamba run": python,
  "pyenv exec": {},
  "rbenv exec": {},
  "rustup run": { ownOperands: 1 },
  "devbox run": {},
  "dotenvx run": { values: "-f --env-file -e --env" },
  "infisical run": { values: "--env --path --projectId" },
  "railway run": { values: "-s --service -e --environment" },
  "direnv exec": { ownOperands: 1 },
  "mise exec": {},
  "asdf exec": {},
  "nvm exec": { ownOperands: 1 },
  "fnm exec": { values: "--using" },
  "volta run": { values: "--node --npm --yarn" },
  "op run": { values: "--env-file" },
  "doppler run": { values: "-p -c --project --config" },
  "aws-vault exec": { ownOperands: 1 },
  "git bisect run": {},
  "git submodule foreach": { joins: true },
  ssh: {
    values: "-i -p -l -o -F -J -L -R -D -b -c -E -S",
    ownOperands: 1,
    joins: true,
    elsewhere: true,
  },
  "docker exec": container,
  "docker run": container,
  "docker compose exec": container,
  "docker compose run": container,
  "podman exec": container,
  "podman run": container,
  "kubectl exec": {
    values: "-n --namespace -c --container --context",
    ownOperands: 1,
    elsewhere: true,
  },
};
