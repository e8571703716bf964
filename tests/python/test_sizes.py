"""A small cube needs only its own tables and memory."""

import functools
import resource
import unittest

from running import BINARY, NARROW, SHORTCUBE, SolverTest, cube, run, scrambled


def capped_at(megabytes):
    cap = megabytes * 1_000_000
    return functools.partial(resource.setrlimit, resource.RLIMIT_AS, (cap, cap))


class Sizes(SolverTest):
    def test_each_size_is_solved_under_its_cap(self):
        for size, megabytes in ((2, 150), (3, 600), (4, 1000)):
            for threads in ("1", "8"):
                with self.subTest(size=size, threads=threads):
                    state = scrambled(1, size)
                    command = [*self.solve_py(), *NARROW, "--threads", threads]
                    self.assert_solves(state, run(command, state, preexec_fn=capped_at(megabytes)))

    def test_too_little_memory_says_how_much_is_needed(self):
        for size in (3, 4, 5):
            result = run([*SHORTCUBE, *NARROW], scrambled(1, size), preexec_fn=capped_at(100))
            self.assert_fails(result, 1, f"a {size}x{size} needs about")

    def test_first_use_makes_only_the_tables_of_the_cube_in_hand(self):
        cache = self.new_folder()
        state = scrambled(1, 2)
        result = run([BINARY], state, env={"XDG_CACHE_HOME": str(cache)}, check=True)
        self.assertTrue(cube.is_solved(cube.apply(state, result.stdout)))
        self.assertEqual([path.name for path in cache.rglob("*.table")], ["2x2.table"])


if __name__ == "__main__":
    unittest.main()
