"""PyInstaller bundles only code, unless a hook names more: presets, weights and the version."""

from PyInstaller.utils.hooks import collect_data_files, copy_metadata

datas = collect_data_files("boardrace", includes=["**/*.toml", "**/*.bin"]) + copy_metadata(
    "boardrace"
)
