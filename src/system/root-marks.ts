/** What makes a folder a project's root: a repository, a policy or an install. */
export const ROOT_MARKS = [".git", "ABP.md", ".abp/lock.json"];
