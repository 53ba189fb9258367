const LOOPBACK = /^(localhost|\[::1\]|127(\.\d+){3})$/;

/** Whether a secret may be sent there: over HTTPS, or without leaving this machine. */
export function isSafeForSecrets(url: URL): boolean {
  return url.protocol === "https:" || (url.protocol === "http:" && LOOPBACK.test(url.hostname));
}
