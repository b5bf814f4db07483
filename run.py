"""Install mightytiles into .venv beside this file, the first time, and then run it.

python run.py generate --players 4     any mightytiles command
python run.py test                     the tests; further words go to pytest
python run.py benchmark                the benchmarks
python run.py soak                     the long seeded trials
"""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# Each task's extra packages, and its module with arguments.
TASKS = {
    "test": ("[test]", ["pytest", "-n", "auto"]),
    "benchmark": ("[benchmark]", ["benchmarks.speed"]),
    "soak": ("", ["benchmarks.soak"]),
}


def install(extra: str) -> None:
    stamp, wanted = HOME / f"installed{extra}", (ROOT / "pyproject.toml").read_bytes()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Installing mightytiles{extra} into {HOME} ...", file=sys.stderr)
    if not any(HOME.glob("*/pip*")) and subprocess.call([sys.executable, "-m", "venv", HOME]):
        sys.exit("Python couldn't make .venv. On Debian or Ubuntu, install python3-venv first.")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--editable", f"{ROOT}{extra}"], stdout=sys.stderr):
        sys.exit("The installation failed. Check your connection, and run this again.")
    stamp.write_bytes(wanted)


def main(words: list[str]) -> int:
    if sys.version_info[:2] < (3, 11):  # noqa: UP036
        sys.exit("mightytiles needs Python 3.11 or later.")
    is_task = bool(words) and words[0] in TASKS
    extra, module = TASKS[words.pop(0)] if is_task else ("", ["mightytiles"])
    install(extra)
    child = subprocess.Popen([str(PYTHON), "-m", *module, *words], cwd=ROOT if is_task else None)
    while True:
        try:
            return child.wait()
        except KeyboardInterrupt:  # the child has it too, and may have answers to save
            continue


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
