import type { HereDoc, Redirection } from "unbash";
import { type Redirect, type Sink, UNKNOWN } from "../line.ts";
import { pathFrom } from "../paths.ts";
import type { WalkState } from "./scope.ts";
import { expandHeredoc, expandUnsplit, expandWord } from "./words.ts";

export interface Streams {
  input: string;
  redirects: Redirect[];
  /** Standard output goes somewhere other than the pipe. */
  isOutputRedirected: boolean;
  sink: Sink;
}

function heredocText({ body, delimiter, operator }: HereDoc, state: WalkState): string {
  const plain = delimiter?.quoted ? body.text : body.text.replace(/\\([$`\\])|\\\n/g, "$1");
  const text = body.parts ? expandHeredoc(body.parts, state) : plain;
  return operator === "<<-" ? text.replace(/^\t+/gm, "") : text;
}

function redirectedSink(path: string, isDescriptor: boolean, { scope }: WalkState): Sink {
  if (path === "/dev/null") return { to: "nowhere" };
  if (isDescriptor || path.startsWith("/dev/")) return { to: "caller" };
  return { to: "files", paths: scope.folders.map((folder) => pathFrom(folder, path)) };
}

/** A command's standard input after its redirections, and the files that they open. */
export function readRedirects(redirections: readonly Redirection[], state: WalkState): Streams {
  const streams: Streams = {
    input: state.input,
    redirects: [],
    isOutputRedirected: false,
    sink: state.sink,
  };
  for (const redirection of redirections) {
    const { descriptor, operator } = redirection;
    const number = descriptor?.type === "FileDescriptor" ? descriptor.value : undefined;
    const setInput = (text: string): void => {
      if (!number) streams.input = text;
    };
    if (redirection.type === "HereDoc") setInput(heredocText(redirection, state));
    else if (!redirection.target) continue;
    else if (redirection.type === "HereString")
      setInput(`${expandUnsplit(redirection.target, state)}\n`);
    else {
      const reads = operator.startsWith("<");
      if (reads) setInput(UNKNOWN);
      else streams.isOutputRedirected ||= (number ?? 1) === 1;
      for (const path of expandWord(redirection.target, state)) {
        const isDescriptor = operator.endsWith("&") && /^\d*-?$/.test(path);
        if (!reads && (number ?? 1) === 1) streams.sink = redirectedSink(path, isDescriptor, state);
        if (reads && path.startsWith("/dev/fd/")) setInput(state.line.written.get(path) ?? UNKNOWN);
        if (path.startsWith("/dev/") || isDescriptor) continue;
        if (reads) streams.redirects.push({ access: "read", path });
        if (operator.includes(">")) {
          const access = operator.endsWith(">>") ? "append" : "write";
          streams.redirects.push({ access, path, takesOutput: (number ?? 1) === 1 });
        }
      }
    }
  }
  return streams;
}
