/**
 * What a tool call would do, independent of the platform. Paths are absolute or relative to `cwd`.
 */
export type Action =
  /** With no `dialect` it is Bash. `system` is PowerShell on Windows, and Bash elsewhere. */
  | { type: "shell"; command: string; dialect?: "powershell" | "system" }
  /** `removed` is the text that an edit replaces; it is absent when the whole file is written. */
  | { type: "write"; path: string; added: string; removed?: string }
  /** Deletes a file, or a folder with all that is in it. */
  | { type: "delete"; path: string }
  | { type: "read"; path: string }
  /** A search that returns file contents, in a file or below a folder. */
  | { type: "search"; path: string; glob?: string; pattern?: string; readsIgnored?: boolean };

export interface ToolCall {
  /** The tool's name. MCP tools are `mcp__server__tool` on every platform. */
  tool: string;
  input: unknown;
  cwd: string;
  /**
   * Further folders that its relative paths may start from, where the CLI does not say which. Each is
   * absolute, or relative to the project's root.
   */
  otherCwds?: string[];
  /** Empty for a tool whose effect is not known. One patch may hold many. */
  actions: Action[];
  /** It only makes other calls, each of which is judged and recorded by itself. */
  isScript?: true;
  /** Set when the tool is known and its input is not as expected, so `actions` is empty. */
  unreadable?: { toolClass: ToolClass; why: string };
}

/** What a tool does, whatever a platform calls it. */
export type ToolClass = "shell" | "write" | "read" | "search";
