import { parse } from "unbash";

export type Environment = Map<string, string>;

/** Reads what a shell's `export -p` prints. Throws for anything else. */
export function parseExports(text: string): Environment {
  const script = parse(text);
  if (script.errors?.length) throw new Error("the environment cannot be read");
  const environment: Environment = new Map();
  for (const { command } of script.commands) {
    if (command.type !== "Command" || command.name?.value !== "export")
      throw new Error("the environment cannot be read");
    for (const argument of command.suffix) {
      if (argument.type === "Assignment" && argument.value.type === "Word")
        environment.set(argument.name, argument.value.value);
    }
  }
  return environment;
}

/** Makes this the whole environment of the process, so that `homedir` and what it starts have it too. */
export function setEnvironment(environment: Environment): void {
  for (const name of Object.keys(process.env)) if (!environment.has(name)) delete process.env[name];
  for (const [name, value] of environment)
    if (process.env[name] !== value) process.env[name] = value;
}
