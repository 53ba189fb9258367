import { html } from "hono/html";
import { copyable, type Html, type Page } from "./layout.ts";

/** How to use a key. */
export function commandSection(command: string | undefined): Html {
  if (!command) {
    return html`<p>No feed has been released yet. The command that takes your key will be on
      <a href="/licence">your purchase's page</a> as soon as one is.</p>`;
  }
  return html`<p>Run this, and paste the key when it asks:</p>${copyable(command, "command")}`;
}

export function keyPage(key: string, command: string | undefined): Page {
  return {
    title: "Your licence key",
    body: html`<p>Copy it now, and keep it as you would a password. We do not store it.</p>
      ${copyable(key, "key")}${commandSection(command)}`,
  };
}
