"""Building the program, that of another commit, and the driver of DetourCrowd."""
import shlex
import subprocess
import sys
from argparse import Namespace as Options
from dataclasses import dataclass
from pathlib import Path
from typing import Optional

ROOT = Path(__file__).resolve().parents[2]
BUILD_PROGRAM = [
    'install_packages "${build_packages[@]}"',
    "configure build",
    'cmake --build build --parallel "$cores" --target throng_program',
]


@dataclass
class Baseline:
    """What --against names."""

    name: str
    program: Path
    commit: str = ""  # empty for a program that was given by its path

    def scenario(self, name: str) -> str:
        """The commit's own file of a built-in scenario, so that both programs do the same work."""
        if not self.commit or not name.startswith("builtin:"):
            return name
        path = self.program.parents[1] / f"src/app/builtin/{name.removeprefix('builtin:')}.yaml"
        return str(path) if path.exists() else name


def run_steps(steps: list[str], advice: str) -> None:
    script = "\n".join(["set -o pipefail", "source tools/common.sh", *steps])
    if subprocess.run(["bash", "-ec", script], cwd=ROOT, stdout=sys.stderr, check=False).returncode:
        sys.exit(f"tools/bench: the build failed; {advice}")


def build_baseline(name: str) -> Baseline:
    """Gives the program at this path, or else that of this commit, which is built only once."""
    if Path(name).is_file():
        return Baseline(name, Path(name).resolve())
    find = ["git", "rev-parse", "--verify", "--quiet", "--end-of-options", f"{name}^{{commit}}"]
    commit = subprocess.run(find, cwd=ROOT, stdout=subprocess.PIPE, text=True, check=False)
    if commit.returncode:
        sys.exit(f"tools/bench: --against '{name}' is neither a program's path nor a commit")
    sha = commit.stdout.strip()
    folder = f"build-against/{sha}"
    program = ROOT / folder / "build/throng"
    if not program.exists():
        unpack = [f"mkdir -p {folder}", f"git archive {sha} | tar -x -C {folder}", f"cd {folder}"]
        run_steps(unpack + BUILD_PROGRAM, "--against also takes a program that is already built")
    return Baseline(name, program, sha)


def build_program() -> Path:
    run_steps(BUILD_PROGRAM, "--throng takes a program that is already built")
    return ROOT / "build/throng"


def build_detour(options: Options) -> Optional[Path]:
    """Gives the driver, beside the program, if it is wanted."""
    if "field" not in options.parts or options.no_detour:
        return None
    driver: Path = options.throng.parent / "detour"
    source = ROOT / "tools/peers/detour.cpp"
    if not driver.exists() or driver.stat().st_mtime < source.stat().st_mtime:
        compiler = ["c++", "-O2", "-isystem", "/usr/include/recastnavigation", str(source)]
        command = shlex.join([*compiler, "-lDetourCrowd", "-lDetour", "-o", str(driver)])
        run_steps(["install_packages g++ librecast-dev", command], "--no-detour leaves it out")
    return driver
