"""Install mightytiles into .venv beside this file, the first time, and then run it.

python run.py generate --players 4     any mightytiles command
python run.py test                     the tests; further words go to pytest
python run.py app                      the page as one file, and as a site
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
    "app": ("", ["app.build"]),
}


def has_working_python() -> bool:
    """The Python that made .venv may have been removed or upgraded since."""
    settings = HOME / "pyvenv.cfg"
    if not (os.access(PYTHON, os.X_OK) and settings.exists() and any(HOME.glob("*/pip*"))):
        return False
    made_by = settings.read_text(encoding="utf-8", errors="replace").splitlines()
    this_one = {f"home = {Path(sys.executable).parent}", f"version = {sys.version.split()[0]}"}
    if this_one <= set(made_by):
        return True
    return not subprocess.run([PYTHON, "-c", "import pip"], capture_output=True).returncode


def install(extra: str) -> None:
    stamp, place = HOME / f"installed{extra}", HOME / "checkout"
    wanted, here = (ROOT / "pyproject.toml").read_bytes(), os.fsencode(ROOT)
    works = has_working_python()
    unmoved = works and place.exists() and place.read_bytes() == here
    if unmoved and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Installing mightytiles{extra} into {HOME} ...", file=sys.stderr)
    if not works and subprocess.call([sys.executable, "-m", "venv", "--clear", HOME]):
        sys.exit("Python couldn't make .venv. On Debian or Ubuntu, install python3-venv first.")
    for stale in () if unmoved else HOME.glob("installed*"):
        stale.unlink()
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--editable", f"{ROOT}{extra}"], stdout=sys.stderr):
        sys.exit("The installation failed. Check your connection, and run this again.")
    # Python 3.11 reads this link in Windows' code page, which garbles a folder such as Zoë.
    for link in HOME.glob("Lib/site-packages/*mightytiles.pth"):
        link.write_text(os.path.relpath(ROOT, link.parent), encoding="ascii")
    place.write_bytes(here)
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
