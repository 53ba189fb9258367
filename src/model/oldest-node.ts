/** The oldest major version of Node that the runtime runs on. */
export const OLDEST_NODE = 20;
