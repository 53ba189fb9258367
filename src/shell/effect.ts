/** Which files a search reads, and which of them it prints from. */
export interface SearchFilter {
  include: string[];
  exclude: string[];
  skipsHidden: boolean;
  skipsIgnored: boolean;
  /** The search patterns, if it prints only the lines around a match. */
  patterns?: string[];
}

/** A git command that changes nothing, and lists the files that another would affect. */
export interface GitQuery {
  args: string[];
  /** `names`: paths from the top of the working tree, each ended by a NUL. */
  prints: "names" | "would-remove";
}

/** Something that a call does to a file or a folder. */
export interface Effect {
  access: "read" | "write" | "delete";
  /** As given: it may be relative, a glob, or partly unknown. */
  path: string;
  /** Whether it affects everything below a folder, or possibly some of it. */
  below?: "all" | "some";
  /** If `path` is a folder, the effect is on these names in it. */
  names?: string[];
  search?: SearchFilter;
  /** The effect is on the files that these list, and on all below them. */
  listedBy?: GitQuery[];
  /** The file is read as standard input. */
  asInput?: boolean;
  /** The local file or folder that a read is copied to. */
  copiedTo?: string;
  /** The text that a write puts in. It is absent when the content stays as it is. */
  added?: string;
  /** The text that it replaces. It is absent when the whole file is written. */
  removed?: string;
}
