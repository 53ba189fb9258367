import { base64url } from "jose";
import { describe, expect, test } from "vitest";
import { parsePublicKey } from "../../../src/feed/public-key.ts";
import { verifySignature } from "../../../src/feed/verify.ts";
import { newSigningKey, newSuccessorKey } from "../../../src/feed-service/publisher/signing-key.ts";
import { signedFeed } from "../../support/feed.ts";

const first = await newSigningKey();
const second = await newSuccessorKey(first);
const third = await newSuccessorKey(second);
const stranger = await newSigningKey();

const tryVerify = async (signed, trusted = first) =>
  verifySignature(await signed, trusted.publicKey).then(
    () => "accepted",
    (refusal) => refusal.cause,
  );

describe("a signature", () => {
  test("is invalid after a change anywhere in the document", async () => {
    const signed = await signedFeed(first);
    expect(await tryVerify(signed)).toBe("accepted");
    for (let at = 0; at < signed.length; at += 37) {
      const changed = signed.slice(0, at) + (signed[at] === "A" ? "B" : "A") + signed.slice(at + 1);
      expect(await tryVerify(changed)).not.toBe("accepted");
    }
  });

  test("is needed whatever algorithm the header names", async () => {
    const [header, ...rest] = (await signedFeed(first)).split(".");
    for (const alg of ["none", "HS256"]) {
      const named = { ...JSON.parse(Buffer.from(header, "base64url").toString()), alg };
      const signed = [base64url.encode(JSON.stringify(named)), ...rest].join(".");
      expect(await tryVerify(signed)).toBe("altered");
    }
  });

  test("on a handover does not make it a feed", async () => {
    expect(await tryVerify(second.handovers[0])).toBe("malformed");
  });
});

describe("a rotated key", () => {
  test("is followed from any earlier key", async () => {
    const signed = await signedFeed(third);
    expect(await verifySignature(signed, first.publicKey)).toMatchObject({
      publicKey: third.publicKey,
      retiredKeys: [first.publicKey, second.publicKey],
    });
    expect([await tryVerify(signed, second), await tryVerify(signed, third)]).toEqual([
      "accepted",
      "accepted",
    ]);
  });

  test("is not followed to an earlier key, to a sibling key or past a missing handover", async () => {
    expect(await tryVerify(signedFeed(first), second)).toBe("wrong-key");
    expect(await tryVerify(signedFeed(await newSuccessorKey(first)), second)).toBe("wrong-key");
    const gap = { ...third, handovers: third.handovers.slice(1) };
    expect(await tryVerify(signedFeed(gap))).toBe("wrong-key");
  });

  test("cannot be claimed by a stranger who copies or forges a handover", async () => {
    const copied = { ...stranger, handovers: second.handovers };
    expect(await tryVerify(signedFeed(copied))).toBe("wrong-key");
    expect(await tryVerify(signedFeed(await newSuccessorKey(stranger)))).toBe("wrong-key");
  });

  test("cannot be named by a feed document in place of a handover", async () => {
    const posing = await signedFeed(first, { successor: stranger.publicKey });
    expect(await tryVerify(signedFeed({ ...stranger, handovers: [posing] }))).toBe("wrong-key");
  });
});

test("a public key may be padded, and a wrong one is not quoted", () => {
  expect(parsePublicKey(`${first.publicKey}=`)).toBe(first.publicKey);
  expect(() => parsePublicKey(`abp_${first.publicKey}`)).toThrow(
    /^--key must be the publisher's Ed25519 public key: 43 characters of base64url. It is not the licence key.$/,
  );
});
