import { InputError } from "../../system/errors.ts";

export const APIS = ["openai", "anthropic"] as const;
export type Api = (typeof APIS)[number];

const DEFAULT_KEY_VARIABLES: Record<Api, string> = {
  openai: "OPENAI_API_KEY",
  anthropic: "ANTHROPIC_API_KEY",
};

export interface Endpoint {
  api: Api;
  /** Includes the API version, such as `/v1`, as the client libraries expect. */
  baseUrl: string;
  model: string;
  /** Absent for a server that needs none. */
  key?: { variable: string; value: string };
}

/** The endpoint that the flags name. The key comes from the environment alone. */
export function endpointFromFlags(
  flags: { baseUrl: string; model: string; api?: Api },
  env: NodeJS.ProcessEnv,
): Endpoint {
  const url = URL.canParse(flags.baseUrl) ? new URL(flags.baseUrl) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new InputError(
      "Give --base-url an http or https address, such as http://localhost:11434/v1.",
    );
  }
  if (url.username || url.password || url.search) {
    throw new InputError("Give --base-url no password or query. Put the key in ABP_API_KEY.");
  }
  const api = flags.api ?? (/\banthropic\b/.test(url.href) ? "anthropic" : "openai");
  const path = url.pathname.replace(/\/+$/, "").replace(/\/(chat\/completions|messages)$/, "");
  const lacksVersion = api === "anthropic" ? !path.endsWith("/v1") : path === "";
  const [key] = ["ABP_API_KEY", DEFAULT_KEY_VARIABLES[api]].flatMap((variable) => {
    const value = env[variable]?.trim();
    return value ? [{ variable, value }] : [];
  });
  return {
    api,
    baseUrl: `${url.origin}${path}${lacksVersion ? "/v1" : ""}`,
    model: flags.model,
    key,
  };
}
