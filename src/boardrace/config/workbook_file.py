"""From the bytes of a workbook, of either kind and however damaged, to a sheet."""

import zipfile
import zlib
from xml.etree.ElementTree import ParseError

from boardrace.config import ods_file
from boardrace.config.report import Report
from boardrace.config.sheet import Sheet
from boardrace.config.workbook import Package, Tabs
from boardrace.core.errors import ConfigError

# A damaged zip raises most of these, and a part that is missing or makes no sense the others.
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError),
    *(ParseError, LookupError, ValueError, ArithmeticError),
)


def read_workbook(data: bytes, report: Report) -> Sheet:
    """Every tab that is not hidden."""
    tabs = Tabs(report)
    try:
        package = Package(data, report)
        if ods_file.CONTENT in package.names:
            ods_file.read_ods(package, tabs)
        else:
            from boardrace.config.xlsx_file import read_xlsx

            read_xlsx(package, tabs)
    except ConfigError:
        raise
    except _DAMAGE as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
        raise report.error(
            "",
            f"cannot be read as a workbook ({cause[:100] or 'it ends too soon'}); save it again "
            "from your spreadsheet program, as .xlsx or .ods, with no password",
        ) from None
    return Sheet(tabs.rows())
