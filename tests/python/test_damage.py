"""Tables that are missing or damaged cost only what needs them, are named, and prove nothing."""

import json
import os

from running import BINARY, NARROW, TABLES, SolverTest, cube, run, scrambled

STATE = scrambled(1)
SEVEN_AWAY = cube.apply(cube.SOLVED, "M2 U S2 R2 2U2 2R' E2")
HEADER_BYTES = 64


class Damage(SolverTest):
    def spoiled(self, name, spoil=lambda body: bytes(len(body)), keep_time=False):
        """A folder of tables in which this one's entries are spoiled."""
        folder = self.own_tables(without=[name])
        original, copy = (each / f"{name}.table" for each in (TABLES, folder))
        whole = original.read_bytes()
        copy.write_bytes(whole[:HEADER_BYTES] + spoil(whole[HEADER_BYTES:]))
        if keep_time:  # as when a disk rots
            os.utime(copy, ns=(0, original.stat().st_mtime_ns))
        return folder

    def solve(self, tables, state):
        result = run([BINARY, "--tables", tables, "--json", *NARROW], state)
        return json.loads(result.stdout), result

    def test_a_missing_table_of_the_short_search_does_not_cost_the_stages(self):
        usual = self.solve(TABLES, STATE)[0]["moves"]
        for name in ("near-5x5", "near-3x3", "2x2", "run-hash", "near-edges-5x5"):
            answer, result = self.solve(self.own_tables(without=[name]), STATE)
            self.assertEqual((answer["moves"], result.returncode), (usual, 0))
            self.assertEqual(f"{name}.table is missing" in result.stderr, "edges" not in name)

    def test_nor_does_it_on_the_graders_path(self):
        folder = self.solver_folder_with(self.own_tables(without=["near-5x5", "near-edges-5x5"]))
        state = cube.apply(cube.SOLVED, "Rw U F' Dw2")
        result = run(self.solve_py(folder), state)
        self.assertEqual((cube.count(result.stdout), result.returncode), (4, 0))

    def test_a_damaged_table_of_a_stage_is_named(self):
        for keep_time in (False, True):
            tables = self.spoiled("stage2.x+t-and-parity", keep_time=keep_time)
            _, result = self.solve(tables, STATE)
            self.assertEqual(result.returncode, 3)
            self.assertIn("stage2.x+t-and-parity.table is damaged", result.stderr)
        result = run(self.solve_py(self.solver_folder_with(tables)), STATE)
        self.assertTrue(cube.is_solved(cube.apply(STATE, result.stdout)))
        self.assertIn("stage2.x+t-and-parity.table is damaged", result.stderr)

    def test_so_is_one_byte_of_it(self):
        tables = self.spoiled("stage1.four-x+four-t", lambda body: bytes([body[0] ^ 1]) + body[1:])
        answer, result = self.solve(tables, STATE)
        self.assertLess(answer["count"], 75)
        self.assertIn("stage1.four-x+four-t.table is damaged", answer["warnings"][0])
        self.assertEqual(result.stderr.count("is damaged"), 1)

    def test_no_proof_rests_on_a_damaged_table(self):
        self.assertTrue(self.solve(TABLES, SEVEN_AWAY)[0]["shortest"])
        for name, state in [
            ("near-5x5", SEVEN_AWAY),
            ("near-3x3", SEVEN_AWAY),
            ("run-hash", SEVEN_AWAY),
            ("phase2.filter", scrambled(1, 3, 5)),
            ("2x2", scrambled(1, 2)),
        ]:
            for keep_time in (False, True):
                with self.subTest(name, keep_time=keep_time):
                    reply, result = self.solve(self.spoiled(name, keep_time=keep_time), state)
                    self.assertFalse(reply.get("shortest"))
                    self.assertIn(f"/{name}.table is damaged", result.stderr)
