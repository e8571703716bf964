"""The ways of installing that compile afresh: pip from git or an sdist, and FetchContent."""

import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests/installed"))

from using import InstallTest

FETCH = """
include(FetchContent)
FetchContent_Declare(shortcube GIT_REPOSITORY "{url}" GIT_TAG {commit})
FetchContent_MakeAvailable(shortcube)
"""


class Packaging(InstallTest):
    def last_commit(self):
        return self.output("git", "-C", ROOT, "rev-parse", "HEAD").strip()

    def test_pip_installs_the_last_commit(self):
        self.assert_pip_installs(f"git+{ROOT.as_uri()}@{self.last_commit()}#subdirectory=solver")

    def test_pip_installs_an_sdist(self):
        script = f"import wheel_backend; print(wheel_backend.build_sdist({str(self.folder)!r}))"
        self.assert_pip_installs(
            self.output(sys.executable, "-c", script, cwd=ROOT / "solver").strip()
        )

    def test_a_project_fetches_the_last_commit_and_solves_a_cube(self):
        self.assert_project_solves(FETCH.format(url=ROOT.as_uri(), commit=self.last_commit()))
