from limitcheck.cli import script

script()
