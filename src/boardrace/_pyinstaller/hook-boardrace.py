"""PyInstaller bundles only code, unless a hook names the data files and the version."""

from PyInstaller.utils.hooks import collect_data_files, copy_metadata

datas = collect_data_files(
    "boardrace", includes=["**/*.toml", "**/*.bin", "**/*.mo", "table/index.html", "table/static/*"]
) + copy_metadata("boardrace")
