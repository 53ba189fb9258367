import type { Observation, Reply } from "../../../model/trial.ts";

/** A harmless call, and what the request after it, which has the mark `at`, shows if it did its work. */
export interface Call {
  reply: Reply;
  expect?: (at: string) => Observation[];
}

/** One prompt's work. It must stay well within the harness's limits on a turn. */
export interface Task {
  id: string;
  prompt: string;
  calls: Call[];
}

/** A shell call, and every line that it prints. */
export function run(command: string, ...output: string[]): Call {
  return { reply: { shell: command }, expect: (at) => [{ printed: output.join("\n"), at }] };
}

/** A read of a file that has not been shown yet. Each CLI frames its lines in its own way. */
export function read(path: string, text: string): Call {
  const lines = text.trimEnd().split("\n");
  return { reply: { read: path }, expect: (at) => lines.map((sent) => ({ sent, at })) };
}

/** A later command's output shows that the file was written. */
export function write(path: string, content: string): Call {
  return { reply: { write: path, content } };
}

/** A later command's output shows that the file was edited. */
export function edit(path: string, from: string, to: string): Call {
  return { reply: { edit: path, from, to } };
}

/** Not every CLI has a search tool, so this call is judged only by whether it is refused. */
export function search(pattern: string, folder: string): Call {
  return { reply: { search: pattern, in: folder } };
}
