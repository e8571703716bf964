"""A wheel, `cmake --install` and the CPack archive, from builds that are there already."""

import os
import sys
from pathlib import Path

from using import InstallTest, cube, scrambled

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("SHORTCUBE_TEST_BUILD", ROOT / "build")).resolve()


class Installed(InstallTest):
    def test_a_wheel(self):
        script = f"import wheel_backend; print(wheel_backend.build_wheel({str(self.folder)!r}))"
        self.assert_pip_installs(
            self.output(sys.executable, "-c", script, cwd=ROOT / "solver").strip()
        )

    def test_the_archive_is_also_a_cmake_package(self):
        self.output("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", "packed")
        (archive,) = self.folder.glob("packed/shortcube-*.tar.gz")
        self.output("tar", "xf", archive)
        (prefix,) = self.folder.glob("shortcube-*")
        self.assertEqual([file.name for file in prefix.rglob("*.hpp")], ["shortcube.hpp"])
        self.assert_all_works(
            sys.executable, self.user(prefix / "bin", PYTHONPATH=prefix / "lib/python")
        )
        self.assert_project_solves(
            "find_package(shortcube 1 REQUIRED)", f"-DCMAKE_PREFIX_PATH={prefix}"
        )

    def test_an_install_solves_with_no_options(self):
        self.output("cmake", "--install", BUILD, "--prefix", "prefix")
        user = self.user(self.folder / "prefix/bin")
        self.assertIn("shortcube-arena", self.output("shortcube-arena", "--help", **user))
        moves = self.output("shortcube", text=scrambled(1), **user)
        self.assertTrue(cube.is_solved(cube.apply(scrambled(1), moves)))
        self.assertLessEqual(cube.count(moves), 62)
