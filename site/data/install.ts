/** How to get the CLI. The package is on no registry, so it is installed from a checkout. */
export const GET_THE_CLI = "npm ci && npm install --global .";
