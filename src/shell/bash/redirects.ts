import type { HereDoc, Redirection } from "unbash";
import { type Redirect, UNKNOWN } from "../line.ts";
import type { Walk } from "./scope.ts";
import { expandHeredoc, expandUnsplit, expandWord } from "./words.ts";

export interface Streams {
  input: string;
  redirects: Redirect[];
  /** Standard output goes somewhere other than the pipe. */
  diverted: boolean;
}

function heredocText({ body, delimiter, operator }: HereDoc, walk: Walk): string {
  const plain = delimiter?.quoted ? body.text : body.text.replace(/\\([$`\\])|\\\n/g, "$1");
  const text = body.parts ? expandHeredoc(body.parts, walk) : plain;
  return operator === "<<-" ? text.replace(/^\t+/gm, "") : text;
}

/** What a command's redirections feed it, and the files that they open. */
export function readRedirects(redirections: readonly Redirection[], walk: Walk): Streams {
  const streams: Streams = { input: walk.input, redirects: [], diverted: false };
  for (const redirection of redirections) {
    const { descriptor, operator } = redirection;
    const number = descriptor?.type === "FileDescriptor" ? descriptor.value : undefined;
    const feed = (text: string): void => {
      if (!number) streams.input = text;
    };
    if (redirection.type === "HereDoc") feed(heredocText(redirection, walk));
    else if (!redirection.target) continue;
    else if (redirection.type === "HereString")
      feed(`${expandUnsplit(redirection.target, walk)}\n`);
    else {
      const reads = operator.startsWith("<");
      if (reads) feed(UNKNOWN);
      else streams.diverted ||= (number ?? 1) === 1;
      for (const path of expandWord(redirection.target, walk)) {
        if (reads && path.startsWith("/dev/fd/")) feed(walk.line.written.get(path) ?? UNKNOWN);
        if (path.startsWith("/dev/") || (operator.endsWith("&") && /^\d*-?$/.test(path))) continue;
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
