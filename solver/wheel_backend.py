"""What `pip install` calls: compiles the solver, and packs it with the Python package."""

import base64
import hashlib
import stat
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

SOLVER = Path(__file__).resolve().parent
BINARY = SOLVER / "build/shortcube"


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    # The smallest cube's tables take no time. An installed solver makes its own when first used.
    subprocess.run([sys.executable, SOLVER / "build.py", "--size", "2"], check=True)
    version = subprocess.check_output([BINARY, "--version"], text=True).split()[-1]
    tag = "py3-none-" + sysconfig.get_platform().replace("-", "_")
    info = f"shortcube-{version}.dist-info"

    files = {f"shortcube/{path.name}": path.read_bytes() for path in SOLVER.glob("shortcube/*.*")}
    files["shortcube/engine"] = BINARY.read_bytes()
    files[f"{info}/METADATA"] = (
        f"Metadata-Version: 2.1\nName: shortcube\nVersion: {version}\n"
        "Summary: Short solutions to Rubik's cubes\nRequires-Python: >=3.11\n"
    ).encode()
    files[f"{info}/WHEEL"] = f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    record = [f"{name},sha256={_digest(data)},{len(data)}\n" for name, data in files.items()]
    files[f"{info}/RECORD"] = "".join([*record, f"{info}/RECORD,,\n"]).encode()

    wheel_name = f"shortcube-{version}-{tag}.whl"
    with zipfile.ZipFile(Path(wheel_directory, wheel_name), "w") as wheel:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (
                stat.S_IFREG | (0o755 if name.endswith("engine") else 0o644)
            ) << 16
            wheel.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return wheel_name


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
