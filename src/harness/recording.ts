/** One request that the scripted model received. */
export interface RecordedRequest {
  /** `agent` covers subagents too. `side` is a title, a warm-up and the like. */
  conversation: "agent" | "summary" | "reader" | "side";
  marks: string[];
  /** Every text in the request, tool definitions aside. */
  text: string;
  /** The output of the last tool call, without the words that the CLI puts around it. */
  printed?: string;
}

/** Everything recorded while a trial was played. */
export interface Recording {
  /** Why the script was not played to its end, if it was not. */
  broken?: string;
  /** The marks of the steps and replies that this CLI has no way to play. */
  unplayable: string[];
  requests: RecordedRequest[];
  /** The files that checks look at, after the run: null for one that does not exist. */
  files: Record<string, string | null>;
  /** What the CLI printed, for a person to read. Never judged. */
  output: string;
}
