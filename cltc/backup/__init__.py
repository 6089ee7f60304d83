"""Backups: a zip of every table as JSON Lines, with the site's files. It does not depend on the database's kind.

A backup names the migrations that it was made under. Restoring builds that schema, loads the rows, and migrates on,
so any later version opens it.
"""

FORMAT = 1
MANIFEST = "manifest.json"
