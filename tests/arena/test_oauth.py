"""An issuer's tokens: which are believed, and for what. tests/arena/node has a real issuer."""

import base64
import hashlib
import hmac
import http.server
import json
import math
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

from solver.arena.service import access
from solver.arena.service.ed25519 import SigningKey
from solver.arena.transport import oauth
from support import WithService, tool_call, wait_until

PUBLIC, ISSUER = "https://arena.example", "https://id.example"
BOTH_SCOPES = "cubebench:compete cubebench:run-ranked"
SHA256_OID = bytes.fromhex("3031300d060960864801650304020105000420")


def encoded(value):
    if isinstance(value, int):
        value = value.to_bytes((value.bit_length() + 7) // 8)
    data = value if isinstance(value, bytes) else json.dumps(value).encode()
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


class Edwards:
    algorithm = "EdDSA"

    def __init__(self, name):
        key = SigningKey(hashlib.sha256(name.encode()).digest())
        self.sign = key.sign
        self.public = {"kty": "OKP", "crv": "Ed25519", "kid": name, "x": encoded(key.public_key)}


class Rsa:
    """Of many small primes, which are quick to find. Verifying cannot tell."""

    algorithm = "RS256"

    def __init__(self, name, bits=2048):
        draw, primes = random.Random(name), []
        while math.prod(primes).bit_length() < bits:
            number = draw.getrandbits(128) | 1
            if pow(2, number - 1, number) == 1 and (number - 1) % 65537:
                primes.append(number)
        self.modulus = math.prod(primes)
        self.secret = pow(65537, -1, math.lcm(*(prime - 1 for prime in primes)))
        self.public = {"kty": "RSA", "kid": name, "n": encoded(self.modulus), "e": "AQAB"}

    def sign(self, message):
        size = (self.modulus.bit_length() + 7) // 8
        digest = SHA256_OID + hashlib.sha256(message).digest()
        block = b"\0\1" + b"\xff" * (size - len(digest) - 3) + b"\0" + digest
        return pow(int.from_bytes(block), self.secret, self.modulus).to_bytes(size)


FIRST, SECOND, RSA = Edwards("first"), Edwards("second"), Rsa("rsa")


class Tokens(WithService):
    def setUp(self):
        super().setUp()
        self.published, self.fetches = [FIRST.public, RSA.public, {"kty": "EC"}, None], 0
        self.issuer_answers = threading.Event()
        self.issuer_answers.set()
        test = self

        class Keys(http.server.BaseHTTPRequestHandler):
            def do_GET(self):
                test.fetches += 1
                test.issuer_answers.wait(30)
                self.send_response_only(200 if test.published else 500)
                self.end_headers()
                self.wfile.write(json.dumps({"keys": test.published}).encode())

        keys = http.server.HTTPServer(("127.0.0.1", 0), Keys)
        self.serve_in_thread(keys)
        self.issuer = oauth.Issuer(ISSUER, f"http://127.0.0.1:{keys.server_port}/", {"rita"})
        self.serve(public_url=PUBLIC, issuer=self.issuer)

    def token(self, key=FIRST, header=None, sign=None, **claims):
        header = {"alg": key.algorithm, "kid": key.public["kid"]} | (header or {})
        usual = {"iss": ISSUER, "aud": PUBLIC + "/mcp", "sub": "rita", "scope": BOTH_SCOPES}
        claims = usual | {"exp": self.now.calendar // 1000 + 60} | claims
        parts = [{k: v for k, v in part.items() if v is not None} for part in (header, claims)]
        signed = ".".join(map(encoded, parts))
        return f"{signed}.{encoded((sign or key.sign)(signed.encode()))}"

    def create_with(self, token, ranked=False):
        message = tool_call("create_match", {"league": "live", "size": 3, "ranked": ranked})
        return self.open("/mcp", message, Authorization=f"Bearer {token}")[1]

    def status_of(self, *key, **claims):
        return self.create_with(self.token(*key, **claims)).status

    def later(self, seconds):
        clock = mock.Mock(monotonic=lambda: time.monotonic() + seconds)
        return mock.patch.object(oauth, "time", clock)

    def test_a_runner_is_a_trusted_subject_with_the_scope(self):
        for claims, is_runner in [
            ({}, True),
            ({"key": RSA, "aud": ["other", PUBLIC + "/mcp"]}, True),
            ({"header": {"alg": "Ed25519", "kid": None}}, True),
            ({"scope": None, "scp": BOTH_SCOPES.split()}, True),
            ({"scope": "openid cubebench:compete"}, False),
            ({"sub": "ann"}, False),
        ]:
            for ranked in (False, True):
                reply = json.load(self.create_with(self.token(**claims), ranked))["result"]
                self.assertEqual(reply["isError"], ranked and not is_runner, claims)
        self.assertEqual(self.fetches, 1)

    def test_a_subject_is_not_the_holder_of_the_arenas_token_of_that_name(self):
        with self.data.transaction() as now:
            own = access.issue(self.data.database, "rita", "runner", now)
        owners = []
        for token in (own, self.token(), self.token(sub="(local)")):
            made = json.load(self.create_with(token))["result"]["structuredContent"]
            with self.data.database.turn:
                owners.append(self.data.store.match(made["match_id"]).owner)
        self.assertEqual(owners, ["rita", "oauth:rita@id.example", "oauth:(local)@id.example"])

    def test_a_bad_token_is_refused_with_its_cause_even_by_an_open_arena(self):
        self.serve(public_url=PUBLIC, issuer=self.issuer, is_open=True)
        weak, for_secrets = Rsa("weak", 1024), SECOND.public | {"use": "enc"}
        self.published += [weak.public, for_secrets]
        now = self.now.calendar // 1000
        header, _, signature = self.token(RSA).split(".")
        altered = ".".join([header, self.token(sub="ann").split(".")[1], signature])

        def with_the_public_key(message):
            return hmac.digest(RSA.public["n"].encode(), message, "sha256")

        for token, cause in [
            (self.token(header={"alg": "none"}, sign=lambda _: b""), "RS256 or EdDSA"),
            (self.token(RSA, {"alg": "HS256"}, with_the_public_key), "RS256 or EdDSA"),
            (self.token(header={"alg": ["EdDSA"]}), "RS256 or EdDSA"),
            (self.token(header={"crit": ["b64"]}), "extension"),
            (self.token(header={"alg": "RS256"}), "not signed"),
            (self.token(sign=lambda _: b""), "not signed"),
            (self.token(sign=SECOND.sign, header={"jwk": SECOND.public}), "not signed"),
            (self.token(SECOND), "not signed"),
            (self.token(weak), "not signed"),
            (altered, "not signed"),
            (self.token(iss=ISSUER + "/"), "issuer"),
            (self.token(aud=PUBLIC), "audience"),
            (self.token(aud=PUBLIC + "/mcp/more"), "audience"),
            (self.token(aud=None), "audience"),
            (self.token(exp=now), "has expired"),
            (self.token(exp=None), "needs exp"),
            (self.token(exp=str(now + 60)), "needs exp"),
            (self.token(exp=10**400), "needs exp"),
            (self.token(nbf=now + 3600), "not valid yet"),
            (self.token(sub=None), "needs sub"),
            (self.token(sub="a\nb"), "needs sub"),
            (self.token(padding="x" * 20_000), "not a JWT"),
            *[(text, "not a JWT") for text in ["x", "a.b.c", "W10.W10.", "é.é.é", "...."]],
        ]:
            response = self.create_with(token)
            self.assertEqual(response.status, 401, cause)
            self.assertIn('error="invalid_token"', response.headers["WWW-Authenticate"])
            self.assertIn(cause, json.load(response)["error"]["message"])

    def test_a_client_is_told_where_to_sign_in_and_for_what(self):
        path = "/.well-known/oauth-protected-resource/mcp"
        response = self.create_with("")
        challenge = f'Bearer resource_metadata="{PUBLIC}{path}"'
        self.assertEqual((response.status, response.headers["WWW-Authenticate"]), (401, challenge))
        metadata = self.json(path)
        self.assertEqual(metadata["resource"], PUBLIC + "/mcp")
        self.assertEqual(metadata["authorization_servers"], [ISSUER])
        self.assertEqual(metadata["scopes_supported"], BOTH_SCOPES.split())
        response = self.create_with(self.token(scope="cubebench:run-ranked cubebench:competent"))
        self.assertEqual(response.status, 403)
        self.assertIn('error="insufficient_scope"', response.headers["WWW-Authenticate"])
        self.serve()
        self.assertEqual([self.status(path), self.status_of()], [404, 401])

    def test_a_new_key_works_at_once_and_a_withdrawn_one_soon_stops(self):
        self.assertEqual(self.status_of(FIRST), 200)
        self.published = [FIRST.public, SECOND.public]
        self.assertEqual(self.status_of(SECOND), 200)
        self.published = [SECOND.public]
        with self.later(oauth.KEYS_FRESH_SECONDS):
            self.assertEqual([self.status_of(FIRST), self.status_of(SECOND)], [401, 200])

    def test_a_slow_issuer_holds_up_no_other_call(self):
        self.serve(public_url=PUBLIC, issuer=self.issuer, is_open=True)
        self.issuer_answers.clear()
        with ThreadPoolExecutor(1) as pool:
            waiting = pool.submit(self.status_of)
            wait_until(lambda: self.fetches)
            self.assertEqual((self.create_with("").status, waiting.done()), (200, False))
            self.issuer_answers.set()
        self.assertEqual(waiting.result(), 200)

    def test_unknown_keys_do_not_flood_the_issuer(self):
        statuses = {self.status_of(header={"kid": str(number)}) for number in range(30)}
        self.assertEqual((statuses, self.status_of()), ({401}, 200))
        self.assertEqual(self.fetches, oauth.FETCHES_A_MINUTE)

    def test_while_the_issuer_is_down_its_keys_last_an_hour_and_no_token_is_blamed(self):
        self.assertEqual(self.status_of(), 200)
        self.published = None
        with self.assertLogs("arena"):
            with self.later(oauth.KEYS_FRESH_SECONDS):
                self.assertEqual([self.status_of(FIRST), self.status_of(SECOND)], [200, 503])
            with self.later(oauth.KEYS_KEPT_SECONDS):
                self.assertEqual(self.status_of(), 503)
