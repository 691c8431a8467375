"""PyInstaller bundles only code, unless a hook names the data files."""

from PyInstaller.utils.hooks import collect_data_files

datas = collect_data_files(
    "boardrace", includes=["**/*.toml", "**/*.bin", "**/*.mo", "table/index.html", "table/static/*"]
)
