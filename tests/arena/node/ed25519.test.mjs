// Our Ed25519 against Node's. Signing is deterministic, so the two must agree to the byte.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash, createPrivateKey, sign } from "node:crypto";
import test from "node:test";

const PKCS8_PREFIX = "302e020100300506032b657004220420";
const OURS = `
import json, sys
from solver.arena.service import ed25519

def judge(secret, message, signature):
    key = ed25519.SigningKey(secret)
    verdicts = [ed25519.verify(key.public_key, text, signature) for text in (message, message + b"!")]
    return [key.public_key.hex(), key.sign(message).hex(), *verdicts]

print(json.dumps([judge(*map(bytes.fromhex, case)) for case in json.load(sys.stdin)]))
`;

const seeded = (seed, outputLength) =>
  createHash("shake256", { outputLength }).update(seed).digest("hex");

test("keys, signatures and verdicts agree on 200 seeded cases", () => {
  const secrets = Array.from({ length: 198 }, (_, n) => seeded(`secret ${n}`, 32));
  const cases = [];
  const expected = [];
  for (const [n, secret] of [...secrets, "00".repeat(32), "ff".repeat(32)].entries()) {
    const der = Buffer.from(PKCS8_PREFIX + secret, "hex");
    const key = createPrivateKey({ key: der, format: "der", type: "pkcs8" });
    const message = seeded(`message ${n}`, 1100).slice(0, 2 * 5 * n);
    const signature = sign(null, Buffer.from(message, "hex"), key).toString("hex");
    const publicKey = Buffer.from(key.export({ format: "jwk" }).x, "base64url").toString("hex");
    cases.push([secret, message, signature]);
    expected.push([publicKey, signature, true, false]);
  }
  const output = execFileSync("python3", ["-c", OURS], { input: JSON.stringify(cases) });
  assert.deepEqual(JSON.parse(output), expected);
});
