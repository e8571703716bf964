// Checking a result with nothing of the arena's, as its docs say that anyone can.
import { createPublicKey, verify } from "node:crypto";

const sortKeys = (_, value) =>
  value?.constructor === Object
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

export function isGenuine({ signature, ...covered }, publicKey) {
  const x = Buffer.from(publicKey, "hex").toString("base64url");
  const key = createPublicKey({ format: "jwk", key: { kty: "OKP", crv: "Ed25519", x } });
  const canonical = Buffer.from(JSON.stringify(covered, sortKeys));
  return verify(null, canonical, key, Buffer.from(signature, "hex"));
}
