import { packed, packedDigest } from "../data/built.ts";

export function getStaticPaths(): { params: { digest: string } }[] {
  return [{ params: { digest: packedDigest } }];
}

export const GET = (): Response => new Response(packed);
