import { randomBytes } from "node:crypto";

export const LINK_MINUTES = 60;

/** The single-use links that are sent by mail. A restart ends them all. */
export interface Links {
  /** Makes a link for an email address, and returns its token. */
  issue(address: string): string;
  /**
   * The address of a link that has not expired or been spent. The form that spent it may still be
   * sent again, as a reload or a double click does.
   */
  addressFor(token: string, form?: string): string | undefined;
  /** Returns false if the link has expired, or another form has spent it. */
  spend(token: string, form: string): boolean;
}

interface Link {
  address: string;
  expiresAt: number;
  spentBy?: string;
}

export function createLinks(now: () => number): Links {
  const links = new Map<string, Link>();

  function find(token: string, form: string | undefined): Link | undefined {
    const link = links.get(token);
    if (!link || now() >= link.expiresAt) return undefined;
    return link.spentBy === undefined || link.spentBy === form ? link : undefined;
  }

  return {
    issue(address) {
      for (const [token, { expiresAt }] of links) {
        if (now() < expiresAt) break;
        links.delete(token);
      }
      const token = randomBytes(32).toString("hex");
      links.set(token, { address, expiresAt: now() + LINK_MINUTES * 60_000 });
      return token;
    },
    addressFor: (token, form) => find(token, form)?.address,
    spend(token, form) {
      const link = find(token, form);
      if (link) link.spentBy = form;
      return link !== undefined;
    },
  };
}
