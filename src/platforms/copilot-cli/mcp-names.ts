// A hook is told only `server-tool`, and both names may hold hyphens. The transcript has them apart.
import { existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname } from "node:path";
import { stringAt } from "../../system/json.ts";
import { parseObjectLine, readLines } from "../../transcript/lines.ts";
import { transcriptFiles } from "./sessions.ts";

/** The CLI writes its transcript about 100 ms late. */
const TRANSCRIPT_WAIT_MS = 1500;
const POLL_MS = 25;
/** How much of a transcript's end is searched. The call was recorded just before the hook started. */
const TAIL_BYTES = 4 << 20;

const statOf = (file: string): { size: number; mtimeMs: number } =>
  statSync(file, { throwIfNoEntry: false }) ?? { size: 0, mtimeMs: 0 };

/** A tool's name as rules write it, from the transcript's record of a call, if that is of an MCP tool. */
export function recordedMcpName(record: unknown): string | undefined {
  const [server, tool] = [stringAt(record, "mcpServerName"), stringAt(record, "mcpToolName")];
  return server && tool ? `mcp__${server}__${tool}` : undefined;
}

function findInTranscript(name: string, file: string): string | undefined {
  const { size } = statOf(file);
  if (size === 0) return undefined;
  for (const line of readLines(file, Math.max(0, size - TAIL_BYTES))) {
    const data = line.bytes.includes('"mcpToolName"') ? parseObjectLine(line)?.data : undefined;
    if (stringAt(data, "toolName") === name) return recordedMcpName(data);
  }
  return undefined;
}

/** A subagent has no transcript of its own, and older releases do not tell its hooks whose it writes to. */
function transcriptsToSearch(transcript: string): string[] {
  if (existsSync(dirname(transcript))) return [transcript];
  const since = Date.now() - 60_000;
  return transcriptFiles(homedir(), process.env).filter((file) => statOf(file).mtimeMs > since);
}

function waitForRecordedName(name: string, transcript: string): string | undefined {
  const deadline = Date.now() + TRANSCRIPT_WAIT_MS;
  for (;;) {
    const [found] = transcriptsToSearch(transcript).flatMap(
      (file) => findInTranscript(name, file) ?? [],
    );
    if (found || Date.now() > deadline) return found;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, POLL_MS);
  }
}

/** A tool's name as rules write it: `mcp__server__tool` for `server-tool`, and any other unchanged. */
export function normalizeMcpName(name: string, transcript: string): string {
  const isAmbiguous = name.split("-").length > 2;
  const recorded = isAmbiguous ? waitForRecordedName(name, transcript) : undefined;
  // Hyphens are more usual in a server's name than in a tool's.
  return recorded ?? name.replace(/^(.+)-(.+)$/, "mcp__$1__$2");
}
