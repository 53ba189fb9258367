import * as fc from "fast-check";
import { expect, test } from "vitest";
import {
  createStreamMasker,
  MASK,
  maskText,
  withSpellings,
} from "../../../src/runtime/masking/masker.ts";
import { findSecrets } from "../../../src/runtime/masking/secret-values.ts";

const secretsIn = (file, ...examples) => withSpellings(findSecrets([file], examples));
const mask = (file, text, ...examples) =>
  maskText(text, secretsIn(file, ...examples)).replaceAll(MASK, "#");
const BODY = ["MIIEvQIBADANBgkqhkiG9w0BAQEFAASC", "q8Zr+Lw0/abcdEFGH12345=="];
const pem = (separator) =>
  ["-----BEGIN PRIVATE KEY-----", ...BODY, "-----END PRIVATE KEY-----"].join(separator);

test.each([
  ["API_KEY=sk_test_fake0000", "sk_test_fake0000"],
  ["export JWT_SECRET='fake-jwt' # local", "fake-jwt"],
  ['A=1\r\nSESSION_SECRET="two words here"\r\n', "two words here"],
  ["DB_PASSWORD=hunter2 # mine", "hunter2"],
  ["DB_PASSWORD=pa$$ w#rd!", "pa$$ w#rd!"],
  ["A=1\n# OLD_TOKEN=ghp_0ldT0ken99", "ghp_0ldT0ken99"],
  ["STRIPE=sk_live_51Hx9aQ2eZvKYlo2C", "sk_live_51Hx9aQ2eZvKYlo2C"],
  ["AWS_ACCESS_KEY_ID=AKIAIOSFODNN7EXAMPLE", "AKIAIOSFODNN7EXAMPLE"],
  ["SEED=correct horse battery staple\nA=1", "correct horse battery staple"],
  ["VENDOR=qwhdkzlrptmxbvnsja", "qwhdkzlrptmxbvnsja"],
  ["DATABASE_URL=postgres://app:s3cr%40t@db:5432/app", "s3cr@t"],
  ["HOOK_URL=https://hooks.example.com/services/T0/B0/x9Kq2LmZ81pQw7Rt", "x9Kq2LmZ81pQw7Rt"],
  ["API_URL=https://example.com/v1?api_key=abc123xyz", "abc123xyz"],
  ["CONNECTION=Server=db;User Id=sa;Password=Str0ng!;", "Str0ng!"],
  ['{"db": {"password": "p\\"w-1234"}}', 'p"w-1234'],
  ['{"db": {"password": "p\\"w-1234"}}', 'p\\"w-1234'],
  ['{"tokens": ["first-0001"]}', "first-0001"],
  ['{"secrets": {"billing": "blue-horse-7"}}', "blue-horse-7"],
  ["db:\n  password: y4ml-pass\n  port: 5432", "y4ml-pass"],
  ["secrets:\n  billing: blue-horse-7\nproject: my-shop", "blue-horse-7"],
  ["token: |\n  block-0001\nport: 1", "block-0001"],
  ["[default]\naws_secret_access_key = wJalr/K7MDENG+bPx", "wJalr/K7MDENG+bPx"],
  ["//registry.example.com/:_authToken=npm_a1B2c3", "npm_a1B2c3"],
  ["machine example.com login me password n3trc-pw", "n3trc-pw"],
  ["just-a-token\n", "just-a-token"],
  ["https://me:gitpass99@example.com\n", "gitpass99"],
  ...BODY.flatMap((line) => [
    [pem("\n"), line],
    [`KEY="${pem("\\n")}"\nPORT=1`, line],
    [JSON.stringify({ private_key: pem("\n") }), line],
  ]),
])("%j hides %j", (file, value) => {
  expect(mask(file, `got ${value} back`)).toBe("got # back");
});

test.each([
  "PORT=3000",
  "DEBUG=true",
  "NODE_ENV=development",
  "DB_HOST=localhost",
  "AWS_REGION=us-east-1",
  "AUTH_ENABLED=true",
  "TOKEN_TTL=3600",
  "MAX_TOKENS=4096",
  "JWT_ALGORITHM=HS256",
  "SSH_KEY_PATH=/home/me/.ssh/id_ed25519",
  "NEXTAUTH_URL=http://localhost:3000/api/auth",
  "LLM=claude-sonnet-4-5",
  "APP_TITLE=My Shop",
  "TZ=America/New_York",
  "PROJECT=my-awesome-project",
  "ADMIN=someone@example.com",
  "API_KEY=",
])("%s is no secret", (line) => {
  expect(mask(`${line}\nOTHER=\n`, line)).toBe(line);
});

test("a value that an example also has is no secret", () => {
  const file = "JWT_SECRET=change-me-1\nAPI_KEY=real-key-1";
  expect(mask(file, file, "JWT_SECRET=change-me-1")).toBe("JWT_SECRET=change-me-1\nAPI_KEY=#");
});

test.each([
  ["test", "DB_PASSWORD=test", "DB_PASSWORD=#"],
  ["test", "{'DB_PASSWORD': 'test'}", "{'DB_PASSWORD': '#'}"],
  ["test", "postgres://app:test@db/test", "postgres://app:#@db/test"],
  ["test", "src\ntest\nthe latest test passed", "src\ntest\nthe latest test passed"],
  ["walrus", "walrus\n", "#\n"],
  ["walrus", "the password is walrus", "the password is #"],
  ["walrus", "a walrus, two walruses", "a walrus, two walruses"],
])("the password %s in %j gives %j", (password, text, masked) => {
  expect(mask(`DB_PASSWORD=${password}`, text)).toBe(masked);
});

test("a stream is masked alike wherever it is cut", () => {
  const secrets = secretsIn("A_KEY=abab-1234\nB_KEY=1234-abab-9\nDB_PASSWORD=walrus");
  const word = fc.constantFrom(..."abab-1234,-abab-9,ab,walrus,DB_PASSWORD=, ,\n,x".split(","));
  fc.assert(
    fc.property(fc.array(word), fc.integer({ min: 1, max: 12 }), (words, size) => {
      const text = words.join("");
      const stream = createStreamMasker();
      const pieces = text.match(new RegExp(`[^]{1,${size}}`, "g")) ?? [];
      const masked = pieces.map((piece) => stream(piece, secrets, false)).join("");
      expect(masked + stream("", secrets, true)).toBe(maskText(text, secrets));
    }),
    { numRuns: 1000 },
  );
});
