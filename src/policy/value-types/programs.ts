const toSet = (names: string): Set<string> => new Set(names.split(/\s+/));

/** Programs whose first word is one of their own subcommands, in lower case and with no colon. */
export const WITH_SUBCOMMANDS = toSet(
  "git gh npm docker podman kubectl helm terraform tofu cargo pip",
);

/** Programs and shell builtins that rules often name, and that a machine may well lack. */
export const COMMON_PROGRAMS = new Set([
  ...WITH_SUBCOMMANDS,
  ...toSet(`npx pnpm pnpx yarn bun bunx deno node tsc tsx jest vitest mocha python pipx pipenv poetry
    uv uvx conda mamba pytest ruff twine go gem ruby bundle rails rake php composer mvn gradle java
    dotnet swift mix make cmake just brew apt apt-get apk dnf yum aws az gcloud gsutil glab fly flyctl
    vercel heroku pulumi cdk sam ansible vault psql mysql sqlite3 mongo mongosh redis-cli prisma dropdb
    curl wget ssh scp rsync sudo su doas rm rmdir mv cp dd cat sed find chmod chown kill pkill killall
    mkfs shred truncate reboot shutdown systemctl sh bash zsh fish pwsh cd echo eval exec exit export
    set unset source alias trap env printenv history`),
]);
