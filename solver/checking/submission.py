"""The files of a submission: packing them, and telling one solver from another."""

import contextlib
import gzip
import hashlib
import io
import os
import subprocess
import tarfile
from pathlib import Path

GENERATED = {"build", "tables"}  # folders of solver/ that are not submitted


def sources_of(solver: Path) -> list[Path]:
    """All but what is hidden or made by a build, relative to the folder."""
    files = [path.relative_to(solver) for path in solver.rglob("*") if not path.is_dir()]
    return sorted(
        path
        for path in files
        if path.parts[0] not in GENERATED
        and not any(part[0] == "." or part == "__pycache__" for part in path.parts)
    )


def untracked_in(solver: Path) -> list[Path]:
    """The sources that git does not track. None, unless it tracks this solver."""
    if not any((folder / ".git").exists() for folder in (solver, *solver.parents)):
        return []
    listed = subprocess.run(["git", "ls-files", "-z"], cwd=solver, capture_output=True, check=True)
    tracked = {Path(os.fsdecode(name)) for name in listed.stdout.split(b"\0")}
    if Path("solve.py") not in tracked:
        return []
    return [path for path in sources_of(solver) if path not in tracked]


def archive_of(solver: Path) -> bytes:
    """The tracked sources as a .tar.gz. The same files always give the same bytes."""

    def plain(entry: tarfile.TarInfo) -> tarfile.TarInfo:
        entry.mtime = entry.uid = entry.gid = 0
        entry.uname = entry.gname = ""
        entry.mode = 0o755 if entry.isdir() else 0o644
        return entry

    files = set(sources_of(solver)) - set(untracked_in(solver))
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as tar:
        for path in sorted(files | {folder for file in files for folder in file.parents}):
            tar.add(solver / path, "solver" / path, recursive=False, filter=plain)
    return gzip.compress(packed.getvalue(), mtime=0)


def identity_of(solver: Path, outputs: list[Path]) -> str:
    """A digest of what decides its answers: its sources but for the docs, and its programs."""
    programs = [path for path in sorted(solver.glob("build/*")) if os.access(path, os.X_OK)]
    sources = [solver / path for path in sources_of(solver) if path.parts[0] != "docs"]
    digest = hashlib.sha256()
    for path in sources + programs:
        if path.is_file() and path.resolve() not in outputs:
            digest.update(hashlib.sha256(path.read_bytes()).digest())
            digest.update(os.fsencode(path.relative_to(solver)))
    return "sha256:" + digest.hexdigest()[:16]


def bytes_in(folder: Path, but_names_from: tuple[str, ...] = ()) -> int:
    total = 0
    for parent, _, names in os.walk(folder):
        for name in (name for name in names if not name.startswith(but_names_from)):
            with contextlib.suppress(FileNotFoundError):  # a build has just renamed it
                total += os.lstat(os.path.join(parent, name)).st_size
    return total
