"""The browser table's modules import each other, as they can when app.py is run."""

import sys

from tests.support import ROOT

sys.path.append(str(ROOT / "examples" / "web"))
