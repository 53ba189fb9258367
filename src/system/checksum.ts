import fnv1aModule from "fnv1a";

// The package's types declare a default export, but its module is the function itself.
const fnv1a = fnv1aModule as unknown as typeof fnv1aModule.default;

/**
 * A short checksum, for a hook that cannot afford to load `node:crypto`. Stored state and the log hold
 * such checksums, so its algorithm is fixed.
 */
export const checksum = (text: string): string => fnv1a(text).toString(16);
