"""What `pip install` calls: compiles the solver, and packs it with the Python package."""

import base64
import hashlib
import importlib
import io
import stat
import subprocess
import sys
import sysconfig
import tarfile
import zipfile
from pathlib import Path

SOLVER = Path(__file__).resolve().parent
VERSION = importlib.import_module("shortcube").__version__
NAME = f"shortcube-{VERSION}"
METADATA = (
    f"Metadata-Version: 2.2\nName: shortcube\nVersion: {VERSION}\n"
    "Summary: Short solutions to Rubik's cubes, and an arena for language models\n"
    "Requires-Python: >=3.11\n"
).encode()
ENTRY_POINTS = b"[console_scripts]\nshortcube-arena = shortcube.arena.__main__:main\n"


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    files = _files("src", "include", "shortcube", "build.py", "wheel_backend.py", "pyproject.toml")
    with tarfile.open(Path(sdist_directory, f"{NAME}.tar.gz"), "w:gz") as sdist:
        for name, data in (files | {"PKG-INFO": METADATA}).items():
            entry = tarfile.TarInfo(f"{NAME}/{name}")
            entry.size = len(data)
            sdist.addfile(entry, io.BytesIO(data))
    return f"{NAME}.tar.gz"


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    subprocess.run([sys.executable, SOLVER / "build.py", "--no-tables"], check=True)
    tag = "py3-none-" + sysconfig.get_platform().replace("-", "_")
    info = f"{NAME}.dist-info"
    # The library finds one copy beside itself, wherever the commands go.
    programs = ["shortcube/engine", f"{NAME}.data/scripts/shortcube"]

    files = _files("shortcube") | dict.fromkeys(programs, (SOLVER / "build/shortcube").read_bytes())
    files[f"{info}/METADATA"] = METADATA
    files[f"{info}/entry_points.txt"] = ENTRY_POINTS
    files[f"{info}/WHEEL"] = f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    record = [f"{name},sha256={_digest(data)},{len(data)}\n" for name, data in files.items()]
    files[f"{info}/RECORD"] = "".join([*record, f"{info}/RECORD,,\n"]).encode()

    with zipfile.ZipFile(Path(wheel_directory, f"{NAME}-{tag}.whl"), "w") as wheel:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (stat.S_IFREG | (0o755 if name in programs else 0o644)) << 16
            wheel.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return f"{NAME}-{tag}.whl"


def _files(*names: str) -> dict[str, bytes]:
    """These files of solver/, and those in these folders."""
    paths = [
        path for name in names for path in [SOLVER / name, *sorted(SOLVER.glob(f"{name}/**/*"))]
    ]
    return {
        str(path.relative_to(SOLVER)): path.read_bytes()
        for path in paths
        if path.is_file() and path.suffix != ".pyc"
    }


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
