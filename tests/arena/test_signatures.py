"""Ed25519, exports and verify."""

import csv
import hashlib
import io
import json
import random
import sqlite3
import unittest
from unittest import mock

from solver.arena.base.problem import Problem
from solver.arena.service import ed25519
from solver.arena.service.verification import Check
from support import WithArena, arena

# RFC 8032, section 7.1: secret key, public key, message and signature.
VECTORS = [
    (
        "9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60",
        "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a",
        "",
        "e5564300c360ac729086e2cc806e828a84877f1eb8e5d974d873e06522490155"
        "5fb8821590a33bacc61e39701cf9b46bd25bf5f0595bbe24655141438e7a100b",
    ),
    (
        "4ccd089b28ff96da9db6c346ec114e0f5b8a319f35aba624da8cf6ed4fb8a6fb",
        "3d4017c3e843895a92b70aa74d1b7ebc9c982ccf2ec4968cc0cd55f12af4660c",
        "72",
        "92a009a9f0d4cab8720e820b5f642540a2b27b5416503f8fb3762223ebdb69da"
        "085ac1e43e15996e458f3613d0f11d8c387b2eaeb4302aeeb00d291612bb0c00",
    ),
    (
        "c5aa8df43f9f837bedb7442f31dcb7b166d38535076f094b85ce3a2e0b4458f7",
        "fc51cd8e6218a1a38da47ed00230f0580816ed13ba3303ac5deb911548908025",
        "af82",
        "6291d657deec24024827e69c3abe01a30ce548a284743a445e3680d7db5ac3ac"
        "18ff9b538d16f290ae67f760984dc6594a7c15e9716ed28dc027beceea1ec40a",
    ),
    (
        "833fe62409237b9d62ec77587520911e9a759cec1d19755b7da901b96dca3d42",
        "ec172b93ad5e563bf4932c70e1245034c35467ef2efd4d64ebf819683467e2bf",
        hashlib.sha512(b"abc").hexdigest(),
        "dc2a4459e7369633a52b1bf277839a00201009a3efbf3ecb69bea2186c26b589"
        "09351fc9ac90b3ecfdfbc7c66431e0303dca179c138ac17ad9bef1177331a704",
    ),
]


class Ed25519(unittest.TestCase):
    def test_the_vectors(self):
        for vector in VECTORS:
            secret, public, message, signature = map(bytes.fromhex, vector)
            key = ed25519.SigningKey(secret)
            self.assertEqual((key.public_key, key.sign(message)), (public, signature))
            self.assertTrue(ed25519.verify(public, message, signature))

    def test_any_change_is_noticed(self):
        draw = random.Random(3)
        genuine = list(map(bytes.fromhex, VECTORS[2][1:]))
        for _ in range(45):
            parts = [bytearray(part) for part in genuine]
            part = draw.choice(parts)
            part[draw.randrange(len(part))] ^= 1 << draw.randrange(8)
            self.assertFalse(ed25519.verify(*map(bytes, parts)))
        public, message, signature = genuine
        alias = (int.from_bytes(signature[32:], "little") + ed25519._ORDER).to_bytes(32, "little")
        for forged in [signature[:32] + alias, signature + b"\0", b""]:
            self.assertFalse(ed25519.verify(public, message, forged))

    def test_the_steps_do_not_depend_on_the_scalar(self):
        ed25519._multiply(1, ed25519._BASE)  # makes the table
        for scalar in (0, 1, 2**255 - 1):
            with mock.patch.object(ed25519, "_add", wraps=ed25519._add) as add:
                ed25519._multiply(scalar, ed25519._BASE)
            self.assertEqual(add.call_count, 64)


def check(text, key):
    """The number of results in an export, and what is wrong with any of them."""
    checking = Check(io.StringIO(text, newline=None), key)
    faults = list(checking)
    return checking.count, faults


class Exports(WithArena):
    NAMES = ['=1+1,"x"', " @SUM(A1)", "Zoë"]

    def setUp(self):
        super().setUp()
        self.results = [self.sprint(ms=4321, name=name, size=2) for name in self.NAMES]
        self.key = self.data.key.public_key

    def export(self, *options):
        return arena("export", "--data", self.path, *options).stdout

    def test_json(self):
        self.results.append(self.sprint(size=2))
        text = self.export("--par")
        document = json.loads(text)
        self.assertEqual(
            (document["results"], document["public_key"]), (self.results, self.key.hex())
        )
        self.assertEqual(list(document["par"]), [r["round_id"] for r in self.results])
        self.assertLessEqual(max(document["par"].values()), 11)

        key = arena("key", "--data", self.path).stdout
        done = arena("verify", "--public-key", key, text="\ufeff" + json.dumps(document, indent=2))
        self.assertEqual((done.stdout, done.returncode), ("4 of 4 results verify.\n", 0))
        done = arena("verify", "--public-key", key, text=text.replace(":4321,", ":4320,", 1))
        self.assertEqual((done.stdout[:17], done.returncode), ("result 1: altered", 1))
        self.assertEqual(len(check(text, bytes.fromhex(VECTORS[0][1]))[1]), 4)
        document["results"] += [self.results[0], None, {}]
        self.assertEqual(len(check(json.dumps(document), self.key)[1]), 3)

    def test_csv_keeps_names_as_text_and_its_columns_are_checked(self):
        text = self.export("--format", "csv")
        names = [row["display_name"] for row in csv.DictReader(io.StringIO(text))]
        self.assertEqual(names, ['\'=1+1,"x"', "' @SUM(A1)", "Zoë"])
        self.assertEqual(check(text, self.key), (3, []))
        self.assertEqual(check(text.replace(",true,", ",TRUE,") + " \n", self.key), (3, []))
        faults = check(text.replace(",4321,", ",1,", 1), self.key)[1]
        self.assertEqual(faults, ["result 1: elapsed_ms is not what was signed"])

    def test_what_is_not_an_export(self):
        for text in ["", "{", "{}", "a,b\n1,2", '{"export_version": 2, "results": []}']:
            self.assertRaises(Problem, check, text, self.key)
        empty = '{"export_version": 1, "results": []}'
        self.assertEqual(arena("verify", "--public-key", self.key.hex(), text=empty).returncode, 2)

    def test_results_never_change_and_neither_does_their_key(self):
        with self.assertRaisesRegex(sqlite3.Error, "never change"):
            self.data.database.run("UPDATE results SET body = ''")
        (self.path / "signing.key").write_text(VECTORS[0][0])
        self.assertRaisesRegex(Problem, "not the one that signed", self.open_data)
        (self.path / "signing.key").unlink()
        self.assertRaisesRegex(Problem, "missing", self.open_data)
