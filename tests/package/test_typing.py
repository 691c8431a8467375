import shutil
import sys
from pathlib import Path

from tests.support import ROOT, run


def test_a_users_code_gets_concrete_types_and_an_outside_ruleset_fits(tmp_path):
    shutil.copy(Path(__file__).with_name("typed_user.py"), tmp_path)
    shutil.copy(ROOT / "examples" / "boardrace-ur" / "boardrace_ur.py", tmp_path)
    assert "Success" in run(sys.executable, "-m", "mypy", "--strict", ".", cwd=tmp_path)
