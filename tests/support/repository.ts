/** What `init` knows of a TypeScript repository that uses pnpm. */
export const REPOSITORY = {
  files: [
    ".pre-commit-config.yaml",
    "package.json",
    "pnpm-lock.yaml",
    "src/a.ts",
    "test/a.test.ts",
    "vendor/b.ts",
  ],
  packageManagers: [
    { name: "pnpm", lockFile: "pnpm-lock.yaml", manifest: "package.json", add: "pnpm add" },
  ],
  tasks: new Map([
    ["test", "pnpm run test"],
    ["lint", "pnpm run lint"],
  ]),
  manifests: '{ "dependencies": { "arktype": "2" } }',
  defaultBranch: "trunk",
};
