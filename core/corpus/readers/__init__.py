"""Users' files to our tables: `files.read_paths` for an import, `rows.read_table` for one table."""
