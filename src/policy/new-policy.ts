/** The start of a policy that has no rule yet. */
export const NEW_POLICY = "---\nversion: 0.1\n---\n\n# Rules for this repository\n";
